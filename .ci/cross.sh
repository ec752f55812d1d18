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

# Takes a machine and its emulator. Packs the tests' `vitrine` with that machine's player, and
# has the unpacked package export games for it.
check_exports() (
    cargo test --workspace --locked --no-run --test cli --test play
    pc_binary=target/debug/vitrine
    archive=$(pack target/cross/packages pc "$1")
    tar -xzf "$archive" -C target/cross/packages
    unset VITRINE_PLAYERS
    export VITRINE_EXPORT="'$PWD/${archive%.tar.gz}/vitrine' export --for $1" VITRINE_EMULATOR="$2"
    cargo test --workspace --locked --test cli on_any_system
    [ "$1" = windows ] || return 0
    wineserver --wait
    cargo test --workspace --locked --test play on_any_system
    wineserver --wait
)

# Takes a browser, and holds the host of an exported page to the cases and the goldens in it.
check_browser() {
    install_browser_tools
    cargo test --workspace --locked --no-run --test cli
    vitrine=target/debug/vitrine site=target/cross/web
    if [ "${VITRINE_PROFILE:-}" = release ]; then
        build
        vitrine=target/release/vitrine
    fi
    $vitrine export goldens/released/3bcef97/coins/game.wasm --for web --out $site.zip >/dev/null
    python3 -m zipfile -e $site.zip $site
    node host/web/tests/with-browser.js "$1" $site cargo test --workspace --locked --test cli on_any_host
    echo "dev: the $1 host agrees" >&2
}

cross() {
    profile=cross
    case $1 in
    aarch64)
        debian qemu-user
        build_for arm64
        check_exports arm64 qemu-aarch64
        VITRINE_HOST="qemu-aarch64 '$PWD/$binary'"
        ;;
    windows)
        debian wine wine64 xvfb xdotool
        build_for windows
        export WINEPREFIX="$PWD/target/cross/wine" WINEDEBUG=-all
        wine wineboot >/dev/null 2>&1
        build_bcryptprimitives "$WINEPREFIX/drive_c/windows/system32"
        check_exports windows wine
        VITRINE_HOST="wine '$PWD/$binary'"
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
    chromium | firefox | webkit)
        [ "$1" != firefox ] || debian firefox-esr
        [ "$1" != webkit ] || debian webkit2gtk-driver xvfb xauth
        check_browser "$1"
        return
        ;;
    *) fail "no host '$1'; there are aarch64, windows, console, chromium, firefox and webkit" ;;
    esac
    VITRINE_HOST=$VITRINE_HOST cargo test --workspace --locked --test cli on_any_host
    echo "dev: the $1 host agrees" >&2
}
