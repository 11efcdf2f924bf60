# shellcheck shell=bash
# A board for roots that have no PyTorch: a Debian 12 root behind an SSH server on loopback.
: "${work:?}"

# Afterwards `--ssh-config /run/shared/ssh_config --board board` reaches it from every root.
start_board() {
    # shellcheck disable=SC2034 # The functions of roots.sh use root.
    local root port=$((20000 + RANDOM % 10000))
    enter_root board bookworm
    install_in_root openssh-server g++ libtorch-dev libopenblas0-openmp
    as_user "cd /run/shared
        for key in host_key user_key; do ssh-keygen -q -t ed25519 -N '' -f \$key; done
        echo \"board \$(cat host_key.pub)\" >known_hosts"
    cat >"$work/shared/ssh_config" <<END
Host board
    HostName 127.0.0.1
    Port $port
    HostKeyAlias board
    IdentityFile /run/shared/user_key
    UserKnownHostsFile /run/shared/known_hosts
END
    as_user "/usr/sbin/sshd -f /dev/null -h /run/shared/host_key -o ListenAddress=127.0.0.1:$port -o UsePAM=yes \
        -o PidFile=/run/shared/sshd.pid -o AuthorizedKeysFile=/run/shared/user_key.pub -o 'Subsystem=sftp internal-sftp'"
    wait_until "the SSH server" test -s "$work/shared/sshd.pid"
}
