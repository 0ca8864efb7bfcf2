"""Machine instructions that Numba does not offer, for use in kernels."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

# Makes a function that emits one machine instruction. A kernel calls it without the first argument.
_instruction = cast(Callable[[Any], Callable[..., int]], intrinsic)


@_instruction
def count_bits(typing_context: Any, mask: Any) -> Any:
    """The number of bits that are set."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


@_instruction
def prefetch(typing_context: Any, address: Any) -> Any:
    """Start to load an address into the cache. A wide level spends most of its time on misses."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(32)
        pointer = ir.IntType(8).as_pointer()
        prototype = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], prototype)
        for_reading, into_every_cache, of_data = word(0), word(3), word(1)
        target = builder.inttoptr(arguments[0], pointer)
        builder.call(function, [target, for_reading, into_every_cache, of_data])

    return types.void(types.int64), generate
