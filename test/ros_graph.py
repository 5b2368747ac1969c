"""The nodes of one test, and a client that talks to them."""

from tamp_sampler_ros.ros.client import Client
from tamp_sampler_ros.ros.processes import Process, start_node


class Graph(Client):
    def __init__(self, namespace, folder):
        super().__init__("tester", namespace)
        self.namespace, self.folder, self.processes = namespace, folder, []

    def start(self, name, wait=True, remap=None, **parameters):
        """Start `ros/nodes/NAME_node.py` with these parameters."""
        process = start_node(name, parameters, self.folder, self.namespace, remap)
        self.processes.append(process)
        if wait:
            process.wait_for()
        return process

    def run(self, *command):
        """Start any other program."""
        log = self.folder / f"process_{len(self.processes)}.log"
        self.processes.append(Process([str(word) for word in command], log))
        return self.processes[-1]

    def launch(self, name, *arguments):
        """`ros2 launch` of NAME.launch.py in this namespace."""
        file, namespace = f"{name}.launch.py", f"namespace:={self.namespace}"
        if name != "robot":
            arguments += (f"domain:={self.node.context.get_domain_id()}",)
        return self.run(
            "ros2", "launch", "--noninteractive", "tamp_sampler_ros", file, namespace, *arguments
        )

    def close(self):
        for process in reversed(self.processes):
            process.stop()
            print(f"--- {process.log.stem}\n{process.output[-6000:]}")
        super().close()
