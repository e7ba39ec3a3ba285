import json

from hexzones.cli.launcher.folder import DataFolder
from hexzones.cli.options import AsJson, Data, load_settings


def status(data: Data = None, as_json: AsJson = False) -> None:
    """List the processes of a running server."""
    import psutil

    running = DataFolder(load_settings(data=data).data).running_server()
    processes = []
    for entry in running["processes"]:
        try:
            process = psutil.Process(entry["pid"])
            if entry["name"] == "router":
                # Crossbar's first process only watches over the one that routes.
                processes.append({"name": "controller", "pid": process.pid})
                processes += [{"name": "router", "pid": c.pid} for c in process.children()[:1]]
            else:
                processes.append(entry)
        except psutil.NoSuchProcess:
            continue
    if as_json:
        print(json.dumps({"url": running["url"], "processes": processes}))
        return
    print(f"Hexzones at {running['url']}")
    for entry in processes:
        print(f"  {entry['name']:<12}{entry['pid']}")
