# Everything that the program and the Python package need, without root. See docs/install.md.
name: gamesweep
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - tbb-devel
  - hdf5
  - spdlog >=1.13  # Earlier builds bring a second fmt of their own.
  - fmt
  - libfyaml
  - icu
  - expat
  - cli11
  - nlohmann_json
  - xxhash
  - isl
  - zlib
  # For the Python package.
  - python >=3.10
  - pip
  - scikit-build-core >=0.10
  - pybind11
  - numpy
  - pandas
