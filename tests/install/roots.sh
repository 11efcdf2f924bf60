# shellcheck shell=bash
# Clean Debian roots in $work, each with an ordinary user who may use sudo. The functions act on the one in $root.
: "${work:?}"

make_base() {
    local release=$1 base=$work/base-$1
    [[ ! -f $base/etc/sudoers.d/user ]] || return 0
    rm -rf --one-file-system "$base"
    debootstrap --variant=minbase --include=sudo,git,ca-certificates "$release" "$base" >"$work/debootstrap.log"
    echo "deb http://deb.debian.org/debian-security $release-security main" >>"$base/etc/apt/sources.list"
    cp /etc/hosts "$base/etc"
    cp /etc/ssl/certs/ca-certificates.crt "$base/etc/ssl/certs"               # As this machine reaches the network.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$base/usr/sbin/policy-rc.d" # Starts no service.
    echo force-unsafe-io >"$base/etc/dpkg/dpkg.cfg.d/no-sync"
    chroot "$base" useradd --create-home --shell /bin/bash user
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$base/etc/sudoers.d/user"
}

# enter_root NAME RELEASE makes the root if need be. /run/shared is the same folder in all of them.
enter_root() {
    root=$work/$1-$2
    if [[ ! -d $root ]]; then
        make_base "$2"
        cp -a "$work/base-$2" "$root"
    fi
    mountpoint --quiet "$root" && return
    mount --bind "$root" "$root"
    mount -t proc proc "$root/proc"
    mount --rbind /sys "$root/sys"
    mount --rbind /dev "$root/dev"
    mount --bind --mkdir "$work/shared" "$root/run/shared"
}

# For checks that must not find what an earlier one has installed.
enter_new_root() {
    ! mountpoint --quiet "$work/$1-$2" || umount --lazy "$work/$1-$2"
    rm -rf --one-file-system "${work:?}/$1-$2"
    enter_root "$@"
}

as_user() {
    chroot --userspec=user:user "$root" env -i -C /home/user HOME=/home/user USER=user LANG=C.UTF-8 \
        PATH=/usr/local/bin:/usr/bin:/bin bash -euxo pipefail -c "$1"
}

install_in_root() {
    as_user "sudo apt-get update -qq
        sudo DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $* >/dev/null"
}

# wait_until WHAT COMMAND...
wait_until() {
    local deadline=$((SECONDS + 60))
    until "${@:2}"; do
        ((SECONDS < deadline)) || { echo "Waited in vain for $1." >&2 && return 1; }
        sleep 0.5
    done
}
