"""`gymnasium.make("groundplan.gym:Groundplan-v0", tasks=...)` imports this, which registers that name."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError("groundplan.gym needs Gymnasium: pip install gymnasium") from error

from groundplan.gym.environment import GroundplanEnv

__all__ = ["GroundplanEnv"]

gymnasium.register("Groundplan-v0", entry_point=f"{__name__}:GroundplanEnv", max_episode_steps=50)
