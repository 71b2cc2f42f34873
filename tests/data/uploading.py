"""What a browser sends when a file is chosen."""


def send(upload, name, content):
    file = {"name": name, "type": "", "size": len(content), "last_modified": 0}
    upload.file.set_state({"value": [file | {"content": memoryview(content)}]})
