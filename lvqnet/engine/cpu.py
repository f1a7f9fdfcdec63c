"""The shape of the screen's tile: as many running sums as the CPU's vector registers hold."""

from numba.core.registry import cpu_target


def _target() -> tuple[str, list[str]]:
    triple, _, features = cpu_target.target_context.codegen().magic_tuple()
    return triple, features.split(",")


def vector_unit() -> tuple[int, int]:
    """Return the float32 lanes in a register, and the registers, of the CPU that numba targets."""
    triple, features = _target()
    if "+avx512f" in features:
        return 16, 32
    if "+avx" in features:
        return 8, 16
    return 4, 32 if triple.startswith(("aarch64", "arm64")) else 16


def tile(lanes: int, registers: int) -> tuple[int, int]:
    """Return a tile's samples and neurons.

    The samples fill two registers, and so does each neuron's sums. Two more hold a weight and a
    product. Past 8 neurons nothing is gained, and x86 runs out of registers for their addresses.
    """
    return 2 * lanes, min((registers - 4) // 2, 8)


WIDTH, HEIGHT = tile(*vector_unit())
# x86 multiplies and adds two pairs of int16 in the time of one pair of float32. NEON does not.
PAIRS_PAY = _target()[0].startswith("x86")
