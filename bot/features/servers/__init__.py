"""/server: what a server's managers decide. Other features add to it through `group`."""
