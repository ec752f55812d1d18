# Sourced by `./dev package`: builds the whole host, and packs it with its manual.

profile=${VITRINE_PROFILE:-dist}

build_for_arm64() {
    install_toolchain
    if have dpkg && ! dpkg --print-foreign-architectures | grep -qx arm64; then
        [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
        $sudo dpkg --add-architecture arm64
    fi
    debian gcc-aarch64-linux-gnu libc6-dev-arm64-cross libudev-dev:arm64 libasound2-dev:arm64
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        PKG_CONFIG_ALLOW_CROSS=1 PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig \
        cross_build aarch64-unknown-linux-gnu --profile "$profile"
}

package() {
    case $1 in
    pc)
        cargo build --locked --profile "$profile" -p vitrine-cli
        target=$(rustc --print host-tuple) binary=target/$profile/vitrine
        ;;
    arm64)
        build_for_arm64
        target=aarch64-unknown-linux-gnu binary=target/cross/aarch64-unknown-linux-gnu/$profile/vitrine
        ;;
    *) fail "no package for '$1'; there are pc and arm64" ;;
    esac
    name=vitrine-$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)-$target
    folder=target/packages/$name
    rm -rf "$folder"
    mkdir -p "$folder"
    cp -R "$binary" README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs wit "$folder"
    tar -czf "$folder.part" -C target/packages "$name"
    mv "$folder.part" "$folder.tar.gz"
    rm -r "$folder"
    echo "$folder.tar.gz"
}
