"""Which terms imply this one?"""
