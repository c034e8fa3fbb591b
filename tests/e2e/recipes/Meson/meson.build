project('recipe', 'cpp', 'cuda')
assert(not meson.get_compiler('cpp').has_function('nvrtcVersion'), 'a probe was repaired')
executable('app', 'jit.cpp', 'triple.cu')
