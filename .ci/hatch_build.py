"""Carry the dashboard's top-level files in the wheel, where micnn/paths.py looks for them."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CarryDashboard(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads them from the checkout, so a copy would only go stale.
        if version != "editable":
            names = ("dashboard.py", "pages", "assets", ".streamlit")
            build_data["force_include"] |= {name: f"micnn/app/{name}" for name in names}
