# shellcheck shell=bash
# Stands in for Ubuntu 22.04 with no library newer than it has: Debian 11 without Qt, and from conda-forge glibc 2.34,
# GCC 12's libstdc++ and OpenSSL 3.0.
: "${work:?}"

# Qt takes hypot and hypotf from glibc 2.35, which nobody packages apart. This libm adds the two to that of 2.34.
add_hypot_of_2_35() {
    local folder=$1
    mv "$folder/libm.so.6" "$folder/libm-2.34.so"
    patchelf --set-soname libm-2.34.so "$folder/libm-2.34.so"
    objdump --private-headers "$folder/libm-2.34.so" | awk '/^[0-9]+ 0x00 .* GLIBC_/ { print $4, "{};" }' >"$work/libm.map"
    echo 'GLIBC_2.35 { global: hypot; hypotf; };' >>"$work/libm.map"
    g++ -x c++ - -x none "$folder/libm-2.34.so" -shared -fPIC -nostdlib -o "$folder/libm.so.6" \
        -Wl,-soname,libm.so.6,--version-script,"$work/libm.map" <<'END'
extern "C" {
double oldHypot(double, double);
float oldHypotf(float, float);
asm(".symver oldHypot, hypot@GLIBC_2.2.5\n.symver oldHypotf, hypotf@GLIBC_2.2.5");
double hypot(double x, double y) { return oldHypot(x, y); }
float hypotf(float x, float y) { return oldHypotf(x, y); }
}
END
}

# Turns the Debian 11 root in $root into that stand-in.
put_old_libraries() {
    local conda=$work/old-libraries folder
    [[ -d $conda/lib ]] || micromamba create --quiet --yes --prefix "$conda" --override-channels --channel conda-forge \
        --no-deps sysroot_linux-64=2.34 libstdcxx=12 libgcc=12 openssl=3.0
    folder=${root:?}/usr/lib/x86_64-linux-gnu
    cp --remove-destination --dereference "$conda"/*/sysroot/lib64/*.so.[0-9] \
        "$conda"/lib/{libstdc++.so.6,libgcc_s.so.1,libcrypto.so.3} "$folder"
    ln -sf /usr/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2 "$root/lib64"
    add_hypot_of_2_35 "$folder"
    chroot "$root" ldconfig
    as_user 'getconf GNU_LIBC_VERSION | grep -x "glibc 2.34"'
}
