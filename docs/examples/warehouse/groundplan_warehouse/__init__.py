"""A small world for groundplan: a robot that carries crates from room to room."""

from groundplan_warehouse.world import Warehouse

__all__ = ["Warehouse"]
