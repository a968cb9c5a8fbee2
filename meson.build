project('jumpscope', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DJUMPSCOPE_VERSION="@0@"'.format(meson.project_version()),
  # Fused multiply-adds would make results depend on the instruction set.
  '-ffp-contract=off',
  '-Wshadow', '-Wmissing-prototypes', '-Wvla',
  language: 'c',
)

# The ending of the files that have one version for each.
system = host_machine.system() == 'windows' ? 'windows' : 'posix'
resources = []
if system == 'windows'
  resources = import('windows').compile_resources('windows/jumpscope.rc',
    depend_files: 'windows/jumpscope.manifest')
  # As much stack as Linux gives.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

dependencies = [cc.find_library('m'), dependency('threads')]
foreach name : ['libavformat', 'libavcodec', 'libavutil', 'libswscale', 'glib-2.0', 'cairo',
                'jansson', 'cminpack', 'libdeflate', 'stb', 'libmicrohttpd'
               ] + (system == 'posix' ? ['fontconfig'] : [])
  dependencies += dependency(name, include_type: 'system')
endforeach

subdir('src')
jumpscope = executable('jumpscope', cli_sources, resources, dependencies: core, install: true)
subdir('tests')

install_data('LICENSE', 'NOTICES.md', install_dir: get_option('datadir') / 'doc' / 'jumpscope')
