function __jetbench_offers
    set -l begun (commandline --current-token)
    set -l offers (jetbench --complete (commandline --tokenize --cut-at-cursor --current-process)[2..] "$begun")
    if set -q offers[1]
        printf '%s\n' $offers
    else
        __fish_complete_path "$begun"
    end
end
complete --command jetbench --no-files --arguments '(__jetbench_offers)'
