name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, compiler: g++ }
          - { os: ubuntu-24.04, compiler: clang++ }
          - { os: macos-15, compiler: clang++ }
          - { os: windows-2022, compiler: cl }
    runs-on: ${{ matrix.os }}
    env:
      CXX: ${{ matrix.compiler }}
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libglm-dev libx11-dev
      - run: cmake -DCHECK=ON -P cmake/single_header.cmake
      - run: >-
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DEVENSTEP_FETCH_CATCH2=ON
          -DEVENSTEP_BUILD_GUEST_TESTS=ON -DEVENSTEP_WARNINGS_AS_ERRORS=ON
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --output-on-failure --no-tests=error
