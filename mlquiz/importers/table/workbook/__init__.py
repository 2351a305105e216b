"""Reads .xlsx, .xls and .ods workbooks into the same sheets."""
