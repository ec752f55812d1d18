# Sourced by `./dev cross`: builds the host for another system, and holds it to the
# conformance cases and the goldens. For the console it boots Linux, and plays a game there.

# Takes a target, and more flags for cargo.
cross_build() {
    RUSTC_BOOTSTRAP=1 RUSTC="$toolchain/bin/rustc" "$toolchain/bin/cargo" build --locked -Zbuild-std \
        --target-dir target/cross -p vitrine-cli --target "$@"
}

# Rust's standard library needs `ProcessPrng`, which Wine 8 lacks.
build_bcryptprimitives() {
    x86_64-w64-mingw32-gcc -shared -x c - -o "$1/bcryptprimitives.dll" -ladvapi32 <<'C'
unsigned char SystemFunction036(void *bytes, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
C
}

# Unpacks Debian's kernel in $1/kernel. Installing it would change how this machine boots.
fetch_kernel() (
    [ ! -d "$1/kernel" ] || return 0
    rm -rf "$1/download"
    mkdir -p "$1/download"
    cd "$1/download"
    # Old lists name a kernel that the mirrors no longer have.
    [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
    $sudo apt-get update -qq >&2
    kernel=$(apt-cache depends linux-image-amd64 | sed -n 's/^ *Depends: \(linux-image-.*\)/\1/p')
    [ -n "$kernel" ] || fail "the console needs Debian's package linux-image-amd64"
    apt-get download -qq "$kernel" >&2
    dpkg-deb --extract ./*.deb kernel
    mv kernel ..
    rm -r ../download
)

cross() {
    case $1 in
    aarch64)
        debian gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
        export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
        cross_build aarch64-unknown-linux-gnu --profile cross --no-default-features
        VITRINE_HOST="qemu-aarch64 -L /usr/aarch64-linux-gnu '$PWD/target/cross/aarch64-unknown-linux-gnu/cross/vitrine'"
        ;;
    windows)
        debian gcc-mingw-w64-x86-64 wine wine64 xvfb xdotool
        cross_build x86_64-pc-windows-gnu --profile cross
        built=$PWD/target/cross/x86_64-pc-windows-gnu/cross
        build_bcryptprimitives "$built"
        export WINEPREFIX="$PWD/target/cross/wine" WINEDEBUG=-all
        wine wineboot >/dev/null 2>&1
        VITRINE_HOST="wine '$built/vitrine.exe'"
        # Wine's server keeps the display that it was started with.
        wineserver --wait
        VITRINE_HOST=$VITRINE_HOST cargo test --workspace --locked --test play on_any_host
        wineserver --wait
        ;;
    console)
        [ "$(uname -sm)" = "Linux x86_64" ] || fail "the console's check needs x86-64 Linux"
        debian qemu-system-x86 busybox-static cpio udev python3
        fetch_kernel target/cross/console
        build sample-games/lane-runner
        python3 -B .ci/console/main.py target/release/vitrine target/games/lane-runner.wasm target/cross/console
        echo "dev: the console agrees" >&2
        return
        ;;
    *) fail "no host '$1'; there are aarch64, windows and console" ;;
    esac
    VITRINE_HOST=$VITRINE_HOST cargo test --workspace --locked --test cli on_any_host
    echo "dev: the $1 host agrees" >&2
}
