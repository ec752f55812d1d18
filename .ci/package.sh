# Sourced by `./dev package` and `./dev cross`: builds the whole host, and packs it with its
# manual and samples, and with the players that `vitrine export` needs for other systems.

profile=${VITRINE_PROFILE:-dist}

build_for_arm64() {
    if have dpkg && ! dpkg --print-foreign-architectures | grep -qx arm64; then
        [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
        $sudo dpkg --add-architecture arm64
    fi
    debian gcc-aarch64-linux-gnu libc6-dev-arm64-cross libudev-dev:arm64 libasound2-dev:arm64
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        PKG_CONFIG_ALLOW_CROSS=1 PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig \
        cross_build "$target" --profile "$profile"
}

# Sets a machine's $target, its $binary, and its name as a $player, which is empty if it is none.
describe() {
    [ "$profile" = dev ] && output=debug || output=$profile
    case $1 in
    pc) target=$(rustc --print host-tuple) binary=${pc_binary:-target/$output/vitrine} ;;
    arm64) target=aarch64-unknown-linux-gnu binary=target/cross/$target/$output/vitrine ;;
    windows) target=x86_64-pc-windows-gnu binary=target/cross/$target/$output/vitrine.exe ;;
    *) fail "no package for '$1'; there are pc, arm64 and windows" ;;
    esac
    case $target in
    x86_64-*-linux-*) player=vitrine-linux ;;
    aarch64-*-linux-*) player=vitrine-arm64 ;;
    x86_64-*-windows-*) player=vitrine-windows.exe ;;
    *) player= ;;
    esac
}

build_for() {
    describe "$1"
    [ "$1" = pc ] || install_toolchain
    case $1 in
    pc) cargo build --locked --profile "$profile" -p vitrine-cli ;;
    arm64) build_for_arm64 ;;
    windows)
        debian gcc-mingw-w64-x86-64
        cross_build "$target" --profile "$profile"
        ;;
    esac
}

# Takes a folder, a machine, and the machines whose players it gets. Prints the archive's path.
pack() (
    packages=$1 machine=$2
    shift 2
    describe "$machine"
    own_player=$player
    name=vitrine-$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)-$target
    rm -rf "${packages:?}/$name" "$packages/$name.part"
    mkdir -p "$packages/$name/players"
    cp -R "$binary" README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs wit "$packages/$name"
    # The manual links to these, and its guides copy from the samples.
    tar -cf - --exclude=target --exclude=out --exclude=.vitrine sample-games guest-sdk goldens |
        tar -xf - -C "$packages/$name"
    for other; do
        describe "$other"
        [ -z "$player" ] || [ "$player" = "$own_player" ] || cp "$binary" "$packages/$name/players/$player"
    done
    cd "$packages"
    if [ "$machine" = windows ]; then
        archive=$name.zip
        have zip || debian zip
        zip -qr "$name.part" "$name"
    else
        archive=$name.tar.gz
        tar -czf "$name.part" "$name"
    fi
    mv "$name.part" "$archive"
    rm -r "$name"
    echo "$packages/$archive"
)

package() {
    # A wrong name shows before the first long build.
    for machine; do describe "$machine"; done
    for machine; do build_for "$machine"; done
    for machine; do pack target/packages "$machine" "$@"; done
}
