<?xml version="1.0"?>
<!-- An arm of example-robot-data, with a plain parallel gripper on the z axis of its flange. -->
<robot name="arm_with_gripper" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="arm" default="ur_description/urdf/ur5_robot.urdf"/>
  <xacro:arg name="flange" default="tool0"/>
  <xacro:include filename="$(find example-robot-data)/robots/$(arg arm)"/>

  <xacro:macro name="block" params="name x y z shift:=0">
    <link name="${name}">
      <inertial>
        <origin xyz="${shift} 0 ${z / 2}"/>
        <mass value="0.1"/>
        <inertia ixx="1e-4" iyy="1e-4" izz="1e-4" ixy="0" ixz="0" iyz="0"/>
      </inertial>
      <collision>
        <origin xyz="${shift} 0 ${z / 2}"/>
        <geometry><box size="${x} ${y} ${z}"/></geometry>
      </collision>
    </link>
  </xacro:macro>

  <xacro:block name="palm" x="0.11" y="0.05" z="0.07"/>
  <joint name="palm_joint" type="fixed">
    <parent link="$(arg flange)"/>
    <child link="palm"/>
  </joint>

  <xacro:macro name="finger" params="name side">
    <xacro:block name="${name}" x="0.01" y="0.02" z="0.07" shift="${0.005 * side}"/>
    <joint name="${name}_joint" type="prismatic">
      <parent link="palm"/>
      <child link="${name}"/>
      <origin xyz="0 0 0.07"/>
      <axis xyz="${side} 0 0"/>
      <limit lower="0" upper="0.04" velocity="0.1" effort="50"/>
      <xacro:if value="${side == -1}"><mimic joint="finger_joint"/></xacro:if>
    </joint>
  </xacro:macro>
  <xacro:finger name="finger" side="1"/>
  <xacro:finger name="thumb" side="-1"/>

  <!-- The TCP approaches along its -y and closes along its x. -->
  <link name="tcp"/>
  <joint name="tcp_joint" type="fixed">
    <parent link="palm"/>
    <child link="tcp"/>
    <origin xyz="0 0 0.13" rpy="${-pi / 2} 0 0"/>
  </joint>
</robot>
