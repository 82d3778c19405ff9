"""Quicker indexing for the arrays inside records, which is most of what compiled code does.

Numba tests every index for being negative, and the simulator has none that are. This changes that for the
whole process, so only the process that compiles does.
"""

import operator
from typing import Any

from numba.core import types
from numba.extending import lower_builtin
from numba.np.arrayobj import load_item, store_item


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [context.cast(builder, arguments[1], signature.args[1], types.intp)], inbounds=True)


def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return load_item(context, builder, signature.args[0], _address(context, builder, signature, arguments))


def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    array, _, given = signature.args
    value = context.cast(builder, arguments[2], given, array.dtype)
    store_item(context, builder, array, value, _address(context, builder, signature, arguments))


def skip_negative_indices() -> None:
    lower_builtin(operator.getitem, types.NestedArray, types.Integer)(_get)
    lower_builtin(operator.setitem, types.NestedArray, types.Integer, types.Any)(_set)
