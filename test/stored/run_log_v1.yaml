version: 1
events:
- {time: 0.0, text: looking}
- {time: 0.0, text: planning}
- {time: 0.0, text: problem 001 has the seed 0}
- {time: 0.0, text: moving}
- {time: 1.58, text: the left arm grasps the red box}
- {time: 2.02, text: carrying the red box}
outcome: {success: false, cause: controller_failed, message: the left arm's controller aborted, log: runs/run-20270102T070042.551879Z-55ac}
