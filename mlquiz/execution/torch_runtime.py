"""PyTorch in a worker. Only a file that `requires` it pays for the import."""

import sys
from functools import cache
from importlib import import_module

TORCH = "torch"


@cache
def warm_up_torch() -> None:
    """Trigger PyTorch's lazy imports before any fork, since the sandbox would block some."""
    torch = import_module(TORCH)
    torch.set_num_threads(1)
    torch.set_num_interop_threads(1)
    layer = torch.nn.Linear(2, 2)
    optimizer = torch.optim.Adam(layer.parameters())
    torch.nn.functional.cross_entropy(layer(torch.ones(2, 2)), torch.arange(2)).backward()
    optimizer.step()
    repr(layer.weight)


def seed_torch(seed: int) -> None:
    if torch := sys.modules.get(TORCH):
        torch.default_generator.manual_seed(seed)


def get_torch_random_state() -> bytes:
    torch = sys.modules.get(TORCH)
    return bytes(torch.get_rng_state().numpy()) if torch else b""
