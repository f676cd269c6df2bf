"""The settings for many tasks: the variable inlay_NAME, else ANSIBLE_INLAY_NAME, else [inlay] in ansible.cfg."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ansible import constants


def setting(name: str, variables: Mapping[str, Any], templar: Any) -> Any:
    """Return a setting, or None."""
    if variables.get(f"inlay_{name}") is not None:
        return templar.copy_with_new_env(available_variables=variables).template(variables[f"inlay_{name}"])
    # Ansible reads no settings for an action plugin by itself.
    definition = {"env": [{"name": f"ANSIBLE_INLAY_{name.upper()}"}], "ini": [{"section": "inlay", "key": name}]}
    constants.config.initialize_plugin_configuration_definitions("action", "inlay.config", {name: definition})
    return constants.config.get_config_value(name, plugin_type="action", plugin_name="inlay.config")
