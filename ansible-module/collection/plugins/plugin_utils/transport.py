"""Gets a request to the binary on the target, in one round trip where it can."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase

from . import binaries, cache, mitogen, replies
from .arguments import pop_flag


class Transport(ActionBase):
    variables: dict[str, Any]
    warnings: list[str]
    # What the binary printed when it last ran as a module, if that was a reply.
    _module_reply: dict[str, Any] | None = None

    def setting(self, name: str) -> Any:
        """Return the host's variable inlay_NAME, else ANSIBLE_INLAY_NAME, else [inlay] in ansible.cfg, else None."""
        variables = self.variables
        if self._task.delegate_to:
            variables = variables.get("ansible_delegated_vars", {}).get(self._task.delegate_to, variables)
        if variables.get(f"inlay_{name}") is not None:
            return self._templar.copy_with_new_env(available_variables=variables).template(variables[f"inlay_{name}"])
        # Ansible reads no settings for an action plugin by itself.
        definition = {"env": [{"name": f"ANSIBLE_INLAY_{name.upper()}"}], "ini": [{"section": "inlay", "key": name}]}
        constants.config.initialize_plugin_configuration_definitions("action", "inlay.config", {name: definition})
        return constants.config.get_config_value(name, plugin_type="action", plugin_name="inlay.config")

    def send(self, request: dict[str, Any]) -> dict[str, Any]:
        """Run a request on the target, and return the reply, which may be a failure."""
        if getattr(self._connection._shell, "_IS_WINDOWS", False):
            raise AnsibleError("Inlay does not run on Windows: use the filter inlay.config.merge with win_copy")
        request = {
            **request,
            "_ansible_check_mode": bool(self._task.check_mode),
            "_ansible_diff": bool(self._task.diff),
            "_ansible_no_log": bool(self._task.no_log),
            "_inlay_diff_limit": constants.MAX_FILE_SIZE_FOR_DIFF,
        }
        return replies.documented(self._deliver(binaries.digest(), request), request)

    def _deliver(self, digest: str, request: dict[str, Any]) -> dict[str, Any]:
        if not self._stdin_is_usable():
            return self._run_as_module(self._probe(), request)

        parent = self._cache_parent()
        outcome = self._run_cached(digest, parent, request)
        if outcome is None:
            # Nothing ran: sudo wants a terminal, or has another complaint, which Ansible will now report.
            reply = self._run_as_module(self._probe(), request)
            if "module_stderr" not in reply:
                self._needs_terminal_file().touch()
            return reply
        if not isinstance(outcome, cache.Miss):
            return outcome
        binary = binaries.binary_for(outcome.system, outcome.machine)
        # Check mode leaves nothing behind, not even a cache.
        if outcome.reason == "cold" and not self._task.check_mode:
            outcome = self._store(digest, parent, binary) or self._run_cached(digest, parent, request) or outcome
        if not isinstance(outcome, cache.Miss):
            return outcome
        if outcome.reason == "terminal":
            self._needs_terminal_file().touch()
        if outcome.reason == "noexec":
            raise AnsibleError(
                f"programs cannot run from {outcome.directory}, which is probably mounted noexec: "
                "set the variable inlay_cache_dir to a directory where they can"
            )
        if outcome.reason in ("unsafe", "full"):
            problem = "is missing, read-only or open to other users" if outcome.reason == "unsafe" else "has no room"
            self.warnings.append(
                f"{outcome.directory} {problem}, so Inlay uploads its binary for every task. "
                "For speed, set the variable inlay_cache_dir to another directory"
            )
        return self._run_as_module(binary, request)

    def _stdin_is_usable(self) -> bool:
        if not pop_flag({"inlay_pipelining": self.setting("pipelining")}, "inlay_pipelining", default=True):
            return False
        if self._needs_terminal_file().exists():
            return False
        if mitogen.drives(self._connection) or self._is_pipelining_enabled("new"):
            return True
        # Ansible leaves pipelining off by default only because sudo may insist on a terminal. Then sudo
        # refuses at once, so it is worth a try. Other ways to become a user may wait for one instead.
        wants_terminal = getattr(self._connection, "_is_tty_requested", bool)()
        if not self._connection.has_pipelining or wants_terminal or constants.DEFAULT_KEEP_REMOTE_FILES:
            return False
        return not self._switches_user() or self._connection.become.name == "sudo"

    def _needs_terminal_file(self) -> Path:
        """Return the file that says this login needs a terminal. It lasts for the run, whose tasks share no memory."""
        host = self._task.delegate_to or self.variables.get("inventory_hostname")
        user = self.get_become_option("become_user") if self._switches_user() else None
        login = repr([str(part) for part in (host, self._get_remote_user(), user)])
        return Path(constants.DEFAULT_LOCAL_TMP, "inlay-terminal-" + hashlib.sha256(login.encode()).hexdigest())

    def _switches_user(self) -> bool:
        if not self._connection.become:
            return False
        user = self.get_become_option("become_user")
        return bool(constants.BECOME_ALLOW_SAME_USER or not user or user != self._get_remote_user())

    def _cache_parent(self) -> str:
        parent = self.setting("cache_dir")
        if parent and not (isinstance(parent, str) and parent.startswith("/")):
            raise AnsibleError("the variable inlay_cache_dir must be an absolute path")
        return parent or ""

    def _run_cached(self, digest: str, parent: str, request: dict[str, Any]) -> dict[str, Any] | cache.Miss | None:
        """Return the reply, or why there is none. None says that become did not start the command."""
        environment: dict[str, Any] = {}
        self._compute_environment_string(environment)
        process = self._pipe(binaries.encode(request), cache.run_command(digest, parent, environment))
        outcome = binaries.find_reply(process["stdout"]) or cache.find_miss(process["stdout"])
        if outcome is None and (cache.STARTED in process["stdout"] or not self._switches_user()):
            return _no_reply(process)
        return outcome

    def _store(self, digest: str, parent: str, binary: Path) -> cache.Miss | None:
        content = binary.read_bytes()
        process = self._pipe(content, cache.store_command(digest, parent, len(content)))
        return cache.find_miss(process["stdout"])

    def _pipe(self, data: bytes, command: str) -> dict[str, Any]:
        if mitogen.drives(self._connection):
            return mitogen.run(self._connection, command, data)
        # The command names its own shell, so Ansible need not wrap it in another.
        return self._low_level_execute_command(command, in_data=data, executable="")

    def _probe(self) -> Path:
        """Ask the target for its platform. Facts may be missing, or be those of another host."""
        command = "echo INLAY-PLATFORM `uname -sm`"
        if mitogen.drives(self._connection):
            process = mitogen.run(self._connection, command, b"")
        else:
            process = self._low_level_execute_command(command, sudoable=False)
        found = re.search(r"INLAY-PLATFORM (\S+) (\S+)", process["stdout"])
        if not found:
            raise AnsibleError(f"uname failed on the target, which must be a Unix system: {process['stderr'].strip()}")
        return binaries.binary_for(*found.groups())

    def _run_as_module(self, binary: Path, request: dict[str, Any]) -> dict[str, Any]:
        """Take Ansible's standard path, which uploads the binary and the request."""
        reply: dict[str, Any] = self._execute_module(f"inlay.config.{binary.name}", request, task_vars=self.variables)
        if self._module_reply is not None:
            return self._module_reply
        if reply.get("rc") == 126:
            raise AnsibleError(
                "programs cannot run from Ansible's temporary directory on the target, which is probably mounted "
                "noexec: set ansible_remote_tmp to a directory where they can"
            )
        return reply

    def _parse_returned_data(self, res: dict[str, Any], *others: Any, **named: Any) -> Any:
        """Keep a reply from Ansible's own reader, to which some keys of a file's data mean something."""
        self._module_reply = binaries.find_reply(res.get("stdout", ""))
        return {} if self._module_reply is not None else super()._parse_returned_data(res, *others, **named)


def _no_reply(process: dict[str, Any]) -> dict[str, Any]:
    return {
        "failed": True,
        "msg": f"Inlay ended with status {process['rc']} and no reply; see module_stderr. {replies.IF_DAMAGED}",
        "rc": process["rc"],
        "module_stderr": process["stderr"],
    }
