"""Says what cloud-init's renderer makes of each template in a JSON list on stdin."""

import json
import sys

import jinja2
from cloudinit import templater


def verdict(template: str) -> str:
    try:
        templater.render_string(template, {"v1": {"instance_id": "i-123"}})
    except jinja2.TemplateSyntaxError:
        return "broken"
    except (jinja2.TemplateError, ArithmeticError, LookupError, SyntaxError, TypeError, ValueError):
        return "raises"
    return "renders"


if __name__ == "__main__":
    json.dump([verdict(template) for template in json.load(sys.stdin)], sys.stdout)
