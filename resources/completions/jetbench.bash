# shellcheck shell=bash
# Where JetBench offers nothing, bash offers files.
_jetbench() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _jetbench jetbench
