import json

from hexzones.cli.launcher.causes import is_disk_full
from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.options import AsJson, Data, load_settings


def status(data: Data = None, as_json: AsJson = False) -> None:
    """List the services of a running server, each with its process."""
    import psutil

    folder = DataFolder(load_settings(data=data).data)
    running = folder.running_server()
    processes, down = [], running["down"]
    for entry in running["processes"]:
        if psutil.pid_exists(entry["pid"]):
            processes.append(entry)
        else:
            down.append(entry["name"])
    if as_json:
        print(json.dumps({"url": running["url"], "processes": processes, "down": down}))
        return
    print(f"Hexzones at {running['url']}")
    for entry in processes:
        print(f"  {entry['name']:<12}{entry['pid']}")
    for name in down:
        print(f"  {name:<12}not running; see {folder.logs}")
    if is_disk_full(folder.path):
        print(f"The disk that holds {folder.path} is full, so this list may be out of date.")
