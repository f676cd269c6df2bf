"""The action behind inlay.config.template."""

from __future__ import annotations

import base64
import codecs
from typing import Any

from ansible.errors import AnsibleError

from ..plugin_utils import binaries
from ..plugin_utils.action import FileAction, Job
from ..plugin_utils.arguments import FAMILY, FILE, MERGE, PLACEHOLDERS, pop_flag, pop_text
from ..plugin_utils.autoescape import Autoescaper
from ..plugin_utils.rendering import SYNTAX, Source, pop_syntax

# What inlay.config.config_template takes too.
SHARED = (
    *("src", "content", "dest", "remote_src", "render_template", "autoescape", "output_encoding"),
    *("layer_files", "vars", "list_extend", "compare", "force", *MERGE, *FILE, *FAMILY, *SYNTAX),
)

ADVICE = "If the value of an expression broke the syntax, set autoescape: true"


class ActionModule(FileAction):
    ARGUMENTS: tuple[str, ...] = (*SHARED, "compat")
    RENDERS_REMOTE_SRC = False

    def prepare(self, arguments: dict[str, Any]) -> Job:
        remote = pop_flag(arguments, "remote_src", default=False)
        render = pop_flag(arguments, "render_template", default=self.RENDERS_REMOTE_SRC or not remote)
        autoescape = pop_flag(arguments, "autoescape", default=False)
        encoding = _pop_encoding(arguments)
        syntax = pop_syntax(arguments)
        render = render and "src" in arguments
        _check(arguments, remote=remote, render=render, autoescape=autoescape)

        job = Job({**arguments, "_inlay_any_text": True, "_inlay_compare": self._default_compare()})
        request = job.request
        if "vars" in request:
            request.update({name: syntax[name] for name in PLACEHOLDERS if name in syntax})
        if "src" in request and (render or not remote or encoding != "utf-8"):
            source = self._take_source(request, remote=remote)
            template = self.template(source, syntax, request["dest"])
            if autoescape:
                job.escaper = Autoescaper(template)
                request.update(job.escaper.render())
            elif render:
                request.update(content=template.render(), _inlay_advice=ADVICE)
            else:
                request["content"] = source.text
        self.add_layer_files(request, syntax, request["dest"], autoescape=autoescape)
        return job if encoding == "utf-8" else self._encode(job, encoding)

    def _default_compare(self) -> str | None:
        compare = self.setting("compare") or None
        if compare not in (None, "text", "data"):
            raise AnsibleError(
                "the variable inlay_compare, or compare under [inlay] in ansible.cfg, must be text or data"
            )
        return compare

    def _take_source(self, request: dict[str, Any], *, remote: bool) -> Source:
        """Read src, so that the request needs it no longer."""
        name = pop_text(request, "src")
        source = self._fetch(name, request.get("root")) if remote else self.find(name)
        request["_inlay_source"] = source.path
        if request.get("mode") == "preserve":
            request["mode"] = source.mode
        return source

    def _fetch(self, name: str, root: str | None) -> Source:
        reply = self.send({"src": name, "root": root, "_inlay_fetch": True})
        if reply.get("failed"):
            raise AnsibleError(" ".join([reply["msg"], reply.get("module_stderr", "")]).strip())
        return Source(name, reply["src"], reply["content"], reply["owner"], reply["mode"], reply.get("mtime", 0))

    def _encode(self, job: Job, encoding: str) -> Job:
        """The binary knows only UTF-8. So the merge runs here, and the target gets the finished bytes."""
        request = job.request
        placing = {name: request.pop(name) for name in (*FILE, *FAMILY, "dest", "force", "compare") if name in request}
        merged = job.finish(binaries.run_here({**request, "_inlay_format_of": placing["dest"]}))
        if merged.get("failed"):
            raise AnsibleError(merged["msg"])
        try:
            content = base64.b64encode(merged["content"].encode(encoding)).decode()
        except UnicodeError:
            raise AnsibleError("the result holds a character that output_encoding lacks: choose another") from None
        self.warnings += merged.get("warnings", [])
        # compat goes along for its default of follow.
        carried = {name: request.get(name) for name in ("compat", "_inlay_source")}
        return Job({**placing, **carried, "_inlay_bytes": content}, changes=merged["changes"])


def _pop_encoding(arguments: dict[str, Any]) -> str:
    try:
        encoding = codecs.lookup(pop_text(arguments, "output_encoding", "utf-8")).name
        "".encode(encoding)
    except LookupError:
        raise AnsibleError("output_encoding must name a text encoding that Python knows") from None
    if encoding != "utf-8" and arguments.get("compare") == "data":
        raise AnsibleError("compare: data reads dest as UTF-8, so it excludes output_encoding")
    if encoding != "utf-8" and arguments.get("conflicts", "") not in ("", "ignore"):
        raise AnsibleError("conflicts reads dest and the other files as UTF-8, so it excludes output_encoding")
    return encoding


def _check(arguments: dict[str, Any], *, remote: bool, render: bool, autoescape: bool) -> None:
    if "dest" not in arguments:
        raise AnsibleError("dest is required")
    if arguments.get("src") == "":
        raise AnsibleError("src is empty: name a file, or leave the argument out")
    if ("src" in arguments) == ("content" in arguments):
        raise AnsibleError("give either src or content; to change a file where it is, use inlay.config.edit")
    if remote and "src" not in arguments:
        raise AnsibleError("remote_src needs src, the file to read on the target")
    if autoescape and not render:
        raise AnsibleError(
            "autoescape needs a src that is rendered: content has been through Jinja already, "
            "and remote_src needs render_template"
        )
    if autoescape and "vars" in arguments:
        raise AnsibleError("autoescape takes its values from Jinja, so it excludes vars")
