"""The protocol as one JSON Schema."""

from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from hexzones.protocol.api import PROCEDURES, TOPICS, Signature
from hexzones.protocol.fields import SECOND_NAME_OF_OPTIONS

Schema = dict[str, Any]

_ABOUT = (
    "Each procedure's request and reply, and each topic's event. `*` stands for an id. "
    "A later release may add fields to any reply or event."
)


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def protocol_schema() -> Schema:
    types = {name: each.reply for name, each in PROCEDURES.items()} | TOPICS
    everything = TypedDict("everything", types)  # type: ignore[misc]
    adapter = TypeAdapter(list[everything], config=ConfigDict(use_attribute_docstrings=True))
    definitions = adapter.json_schema(schema_generator=_Generator)["$defs"]
    messages = definitions.pop("everything")["properties"]
    procedures = {
        name: _object({"request": _request(each, definitions), "reply": messages[name]})
        for name, each in PROCEDURES.items()
    }
    topics = {name: messages[name] for name in TOPICS}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Protocol",
        "description": _ABOUT,
        **_object({"procedures": _object(procedures), "topics": _object(topics)}),
        "$defs": definitions,
    }


def _request(signature: Signature, definitions: Schema) -> Schema:
    """The arguments by name, with their order in `positions`."""
    schema = signature.request.model_json_schema(schema_generator=_Generator)
    definitions |= schema.pop("$defs", {})
    del schema["title"]
    schema["positions"] = list(arguments := schema["properties"])
    if "options" in arguments:
        arguments[SECOND_NAME_OF_OPTIONS] = arguments["options"]
    return schema


def _object(properties: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}
