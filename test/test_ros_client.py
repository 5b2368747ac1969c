"""The client for scripts, against a real action server."""

import time

import rclpy.action.client
from rclpy.action import ActionServer
from tamp_sampler_ros.action import RunTask


def test_answers_that_come_before_their_request_is_noted_are_not_lost(ros, monkeypatch):
    def execute(handle):
        handle.succeed()
        return RunTask.Result(success=True)

    def late_future(*arguments, make=rclpy.action.client.Future):
        time.sleep(0.2)
        return make(*arguments)

    server = ActionServer(ros.node, RunTask, "quick", execute)
    monkeypatch.setattr(rclpy.action.client, "Future", late_future)
    assert ros.result(ros.send(RunTask, "quick", RunTask.Goal()), timeout=5).success
    server.destroy()
