"""What differs between ansible-core before 2.19 and from then on, when its templating was rewritten."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import ansible.template

TRUSTS_TEMPLATES = hasattr(ansible.template, "trust_as_template")


def as_template(text: str) -> Any:
    """Allow Jinja to run on text."""
    return ansible.template.trust_as_template(text) if TRUSTS_TEMPLATES else text


def may_be_template(text: str) -> bool:
    """Report text that Ansible would run Jinja on, if it were a value."""
    return ansible.template.is_trusted_as_template(text) if TRUSTS_TEMPLATES else not hasattr(text, "__UNSAFE__")


def as_result(value: Any) -> Any:
    """Keep Jinja from running on value later, and text from being read as a Python literal."""
    if TRUSTS_TEMPLATES:
        return value
    from ansible.utils.native_jinja import NativeJinjaText
    from ansible.utils.unsafe_proxy import wrap_var

    return wrap_var(NativeJinjaText(value) if isinstance(value, str) else value)


def is_omit(value: object) -> bool:
    """Report the value of the variable omit."""
    if isinstance(value, str):
        return not TRUSTS_TEMPLATES and value.startswith("__omit_place_holder__")
    return type(value).__name__ == "_OmitType"


def is_vaulted(value: object) -> bool:
    """Report an inline vault value, which str() decrypts."""
    return type(value).__name__ in ("AnsibleVaultEncryptedUnicode", "EncryptedString")


def run_jinja(
    templar: Any, text: str, variables: Mapping[str, Any], search_path: list[str], syntax: dict[str, Any]
) -> Any:
    """Render text as ansible.builtin.template does. A lone expression that gives a map or a list stays one."""
    if TRUSTS_TEMPLATES:
        templar = templar.copy_with_new_env(searchpath=search_path, available_variables=variables)
        return templar.template(as_template(text), escape_backslashes=False, overrides=syntax)

    from jinja2 import FileSystemLoader

    # A loader of its own, since the copy would share the caller's and change its search path.
    templar = templar.copy_with_new_env(loader=FileSystemLoader(search_path), available_variables=variables, **syntax)
    finalize, printed = templar.environment.finalize, None

    def remember(value: Any) -> Any:
        nonlocal printed
        printed = finalize(value)
        return printed

    templar.environment.finalize = remember
    rendered = templar.do_template(text, preserve_trailing_newlines=True, escape_backslashes=False)
    return printed if isinstance(printed, (dict, list)) and rendered.strip() == str(printed) else rendered
