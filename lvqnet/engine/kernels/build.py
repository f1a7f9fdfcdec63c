"""From a part's source to its machine code. numba gives LLVM's code, and LLVM does the rest."""

import math
from collections.abc import Callable, Collection

import numba
from llvmlite import binding

from ...core.rules import RULES
from .. import cache, linking
from . import arrays, distances, plain, rules, sieve, tuned
from .compiler import EXPORTS, OPTIONS
from .replay import replay_with

_KERNELS: dict[str, list[Callable[..., object]]] = {  # of each part but "rules"
    "plain_epoch": [plain.epoch],
    "plain_search": [plain.search],
    "plain_replay": [replay_with(plain.epoch, plain.search)],
    "tuned_epoch": [tuned.epoch],
    "tuned_search": [sieve.sift, tuned.search, tuned.measure_winners],
    "tuned_replay": [replay_with(tuned.epoch, tuned.search_all)],
    "distances": [distances.project, distances.least_distances, distances.search],
    "arrays": [arrays.copy_columns, arrays.mark_rows, arrays.add_rows_of_ones, arrays.errors],
}


def machine_code(part: str) -> linking.MachineCode:
    """Compile a part of the engine."""
    if part == "rules":
        exports = {name: rules.export(rule) for name, rule in RULES.items()}
    else:
        exports = {function.__name__: EXPORTS[function] for function in _KERNELS[part]}
    machine, module = linking.target_machine(), binding.parse_assembly("")
    for name, export in exports.items():
        compiled = numba.cfunc(export.signature, **OPTIONS)(export.function)
        module.link_in(binding.parse_assembly(compiled.inspect_llvm()))
        module.get_function(compiled.native_name).name = name
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    _drop_unused(module, exports)
    _optimise(module, machine, fully=False)
    if not part.startswith("plain"):  # those would only take longer to compile
        _optimise(module, machine, fully=True)
    _require_self_contained(module)
    arguments = {name: export.arguments for name, export in exports.items()}
    return linking.MachineCode(cache.key(), machine.emit_object(module), arguments)


def _drop_unused(module: binding.ModuleRef, exports: Collection[str]) -> None:
    """Let LLVM drop whatever the exported functions do not need."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"


def _optimise(module: binding.ModuleRef, machine: binding.TargetMachine, fully: bool) -> None:
    options = binding.create_pipeline_tuning_options(3 if fully else 1)
    options.loop_unrolling = options.loop_vectorization = fully
    options.loop_interleaving = False  # most of our loops are too short to gain from it
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)


def _require_self_contained(module: binding.ModuleRef) -> None:
    """Refuse code that calls on numba or Python: LLVM would end the process that loads it."""
    for value in (*module.functions, *module.global_variables):
        is_everywhere = value.name.startswith("llvm.") or hasattr(math, value.name)  # C has those
        if value.is_declaration and not is_everywhere:
            raise RuntimeError(f"a kernel needs {value.name}, which is not part of it")
