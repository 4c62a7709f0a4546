install_man('doorpath.1', 'doorpath.5', 'doorpath-tutorial.7')

data = get_option('datadir')
install_data('completions/doorpath.bash', rename: 'doorpath',
             install_dir: data / 'bash-completion/completions')
install_data('completions/doorpath.zsh', rename: '_doorpath',
             install_dir: data / 'zsh/site-functions')
install_data('completions/doorpath.fish', install_dir: data / 'fish/vendor_completions.d')
