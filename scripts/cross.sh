# shellcheck shell=bash disable=SC2034
# What the scripts that build for other systems share. They set `folder`, and run from the root.
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL PIP_DISABLE_PIP_VERSION_CHECK=1

# use_folder SYSTEM: its build, the libraries for it, and a virtual environment for tools.
use_folder() {
  folder=$PWD/build-$1
  prefix=$folder/prefix
  tools=$folder/tools/bin
}

use_windows() {
  use_folder windows
  python=$folder/python-for-windows
  cross=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
    -DCMAKE_CROSSCOMPILING_EMULATOR=wine
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=Release --no-warn-unused-cli)
  export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
}

# from_conda_forge PREFIX PACKAGES...: delete the prefix to get newer ones.
from_conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "This takes libraries from conda-forge; install micromamba, and try again." >&2
    exit 1
  fi
  [[ -d $1 ]] || micromamba create --quiet --yes --override-channels -c conda-forge --prefix "$@"
}

from_pypi() {
  [[ -x $tools/pip ]] || python3 -m venv "$folder/tools"
  "$tools/pip" install --quiet "$@"
}

# The libraries that are headers alone serve any system, unlike the headers beside them.
link_headers() {
  ln -sf /usr/include/{rapidjson,xxhash.h} "$(dirname "$(find /usr/include -path '*/utf8/checked.h' | head -1)")" \
    "$prefix/include"
}
