"""AI2-THOR: iTHOR scenes, ProcTHOR houses and ALFRED trials."""
