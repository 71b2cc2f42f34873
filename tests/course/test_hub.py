"""The hub's configuration, without a hub. benchmarks/hub.py puts a class on a real one."""

from importlib import import_module
from pathlib import Path

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from traitlets.config import KVArgParseConfigLoader, PyFileConfigLoader

CONFIG = PyFileConfigLoader("jupyterhub_config.py", str(Path(__file__).parents[2] / "deploy")).load_config()


def test_the_spawned_module_exists():
    assert callable(import_module(CONFIG.Spawner.cmd[-1]).main)


def test_jupyter_understands_the_culling_options():
    config = KVArgParseConfigLoader(CONFIG.Spawner.args).load_config()
    kernels = MappingKernelManager(config=config)
    assert (kernels.cull_idle_timeout, kernels.cull_connected) == (1800, True)
    assert ServerApp(config=config).shutdown_no_activity_timeout == 3600
