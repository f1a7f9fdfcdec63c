"""The CPU that the kernels are compiled for, and the shape of the tile that suits it.

A *tile* is as many running sums as the CPU's vector registers hold: WIDTH samples by HEIGHT
neurons. It is 32 x 8 with AVX-512, 16 x 6 with AVX2, 8 x 8 with NEON and 8 x 6 with SSE.
To try another CPU's tile, set the environment variable LVQNET_TILE, as in `16x6`.
"""

import os

from llvmlite import binding

TRIPLE, NAME = binding.get_process_triple(), binding.get_host_cpu_name()
try:
    FEATURES = binding.get_host_cpu_features().flatten()
except RuntimeError:  # on some systems LLVM cannot tell, and the name must do
    FEATURES = ""


def vector_unit(triple: str, features: str) -> tuple[int, int]:
    """Return the float32 lanes in one of a CPU's registers, and the number of registers."""
    if "+avx512f" in features.split(","):
        return 16, 32
    if "+avx" in features.split(","):
        return 8, 16
    return 4, 32 if triple.startswith(("aarch64", "arm64")) else 16


def tile(lanes: int, registers: int) -> tuple[int, int]:
    """Return a tile's samples and neurons.

    The samples fill two registers, and so does each neuron's sums. Two more hold a weight and a
    product. Past 8 neurons nothing is gained, and x86 runs out of registers for their addresses.
    """
    return 2 * lanes, min((registers - 4) // 2, 8)


WIDTH, HEIGHT = tile(*vector_unit(TRIPLE, FEATURES))
if "LVQNET_TILE" in os.environ:
    WIDTH, HEIGHT = map(int, os.environ["LVQNET_TILE"].split("x"))
