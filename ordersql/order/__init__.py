"""In what order do these terms go?"""
