<?xml version="1.0"?>
<!-- PAL's TIAGo Pro, with a tool centre point between the fingertips of each gripper. -->
<robot name="tiago_pro" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:include filename="$(find example-robot-data)/robots/tiago_pro_description/robots/tiago_pro.urdf"/>
  <xacro:macro name="tcp" params="side">
    <link name="${side}_tcp"/>
    <joint name="${side}_tcp_joint" type="fixed">
      <parent link="gripper_${side}_base_link"/>
      <child link="${side}_tcp"/>
      <origin xyz="0 0 0.155"/>
    </joint>
  </xacro:macro>
  <xacro:tcp side="left"/>
  <xacro:tcp side="right"/>
</robot>
