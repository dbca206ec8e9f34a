"""Replies that many routes share. A page shows a reply's `message`, and opens its `go`."""

from pydantic import BaseModel


class Done(BaseModel):
    """The request was carried out."""


class Notice(BaseModel):
    """The request was carried out, and `message` tells the player what it did."""

    message: str


class Go(BaseModel):
    """The request was carried out, and `go` is the page to open next."""

    go: str
