#!/usr/bin/env bash
# ar, without the T that makes a thin archive.
exec ar "${1/T/}" "${@:2}"
