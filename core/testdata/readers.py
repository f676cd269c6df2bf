"""Reads lines of {format, text, data}, and fails unless each text holds its data."""

import configparser
import json
import re
import sys
import tomllib
from collections.abc import Callable
from xml.parsers import expat

import yaml


def read_ini(text: str) -> object:
    delimiters = ("=", ": ")
    if re.search(r"^[^=\n]*:\r?$", text, re.MULTILINE):
        text = re.sub(r"^([^=\n]*:)(\r?)$", r"\1 \2", text, flags=re.MULTILINE)
        delimiters = ("=", ":")
    parser = configparser.RawConfigParser(delimiters=delimiters, default_section="\n", allow_no_value=True)
    parser.optionxform = str
    parser.read_string(text)
    return {name: dict(parser[name]) for name in parser.sections()}


def read_json(text: str) -> object:
    for noise in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[}\]])"):
        text = re.sub(rf'("(?:\\.|[^"\\])*")|{noise}', lambda match: match[1] or "", text, flags=re.DOTALL)
    return json.loads(text)


class Element:
    """One that expat is reading."""

    def __init__(self, attributes: dict[str, object], start: int) -> None:
        self.data = {"@" + name: value for name, value in attributes.items()}
        self.start = start
        self.text = ""
        self.has_text = self.has_children = self.has_comment = self.has_entity = False


def read_xml(text: str) -> object:
    """Give the data as docs/xml.md describes it."""
    source, parser, stack = text.encode(), expat.ParserCreate(), [Element({}, 0)]
    parser.specified_attributes = True

    def start(_: str, attributes: dict[str, object]) -> None:
        tag = re.compile(rb"""(?:[^>"']|"[^"]*"|'[^']*')*>""").match(source, parser.CurrentByteIndex)
        for name, _, raw in re.findall(r"""(\S+?)\s*=\s*(["'])(.*?)\2""", tag[0].decode(), flags=re.DOTALL):
            if re.search(r"&(?!#|(amp|lt|gt|quot|apos);)", raw):
                attributes[name] = {"$raw": raw}
        stack.append(Element(attributes, tag.end()))

    def characters(piece: str) -> None:
        stack[-1].text += piece
        stack[-1].has_text |= bool(piece.strip(" \t\r\n")) or source[parser.CurrentByteIndex] == ord("&")

    def end(name: str) -> None:
        element = stack.pop()
        data, content = element.data, element.text
        if element.has_text if element.has_children else element.has_entity:
            data = {key: value for key, value in data.items() if key.startswith("@")}
            content = {"$raw": source[element.start : parser.CurrentByteIndex].decode().replace("\r\n", "\n")}
        elif not element.has_text and (element.has_children or element.has_comment or "\n" in content):
            content = ""
        if data and content:
            data["#text"] = content
        siblings, child = stack[-1].data, data or content
        stack[-1].has_children = True
        if name in siblings:
            child = [*(siblings[name] if isinstance(siblings[name], list) else [siblings[name]]), child]
        siblings[name] = child

    def note(fact: str) -> Callable[..., None]:
        return lambda *_: setattr(stack[-1], fact, True)

    parser.StartElementHandler, parser.CharacterDataHandler, parser.EndElementHandler = start, characters, end
    parser.StartCdataSectionHandler = note("has_text")
    parser.CommentHandler = parser.ProcessingInstructionHandler = note("has_comment")
    # With this handler, expat hands entities over and does not expand them.
    parser.DefaultHandler = lambda piece: piece.startswith("&") and note("has_entity")()
    parser.Parse(source, True)
    return stack[0].data


READERS = {"yaml": yaml.safe_load, "toml": tomllib.loads, "ini": read_ini, "json": read_json, "xml": read_xml}


def main() -> None:
    faults = []
    cases = [json.loads(line) for line in sys.stdin.buffer]
    for case in cases:
        try:
            # As JSON text, 1, 1.0 and true differ.
            got = json.dumps(READERS[case["format"]](case["text"].removeprefix("\ufeff")), sort_keys=True)
        except (ValueError, TypeError, yaml.YAMLError, configparser.Error, expat.ExpatError) as error:
            got = repr(error)
        if got != json.dumps(case["data"], sort_keys=True):
            faults.append(f"{case['text']!r} reads as {got}, not {json.dumps(case['data'], sort_keys=True)}")
    if faults or not cases:
        sys.exit(f"{len(faults)} of {len(cases)} misread:\n" + "\n".join(sorted(faults, key=len)[:5]))


main()
