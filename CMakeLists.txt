# Generates the interfaces and installs files. All code is Python.
cmake_minimum_required(VERSION 3.20)
project(tamp_sampler_ros)

option(RUN_FROM_CHECKOUT "Install no code, launch files or configurations" OFF)

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
set(interface_dependencies geometry_msgs sensor_msgs std_msgs)
foreach(dependency ${interface_dependencies})
  find_package(${dependency} REQUIRED)
endforeach()

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${interface_dependencies})

# Each ros/nodes/NAME_node.py becomes the executable NAME.
file(GLOB nodes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${PROJECT_NAME}/ros/nodes
  ${PROJECT_NAME}/ros/nodes/*_node.py)
list(TRANSFORM nodes REPLACE "_node.py$" "")
foreach(name ${nodes} tamp-sampler)
  set(module ros.nodes.${name}_node)
  if(name STREQUAL tamp-sampler)
    set(module apps.cli.main)
  endif()
  file(CONFIGURE OUTPUT executables/${name} CONTENT
    "#!${Python3_EXECUTABLE}\nfrom ${PROJECT_NAME}.${module} import main\n\nmain()\n")
  # For --symlink-install, which sets no permissions.
  file(CHMOD ${PROJECT_BINARY_DIR}/executables/${name}
    PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/executables/${name} DESTINATION lib/${PROJECT_NAME})
endforeach()

if(NOT RUN_FROM_CHECKOUT)
  # The executables run on this Python, so a build outside the virtual environment is of no use.
  execute_process(COMMAND ${Python3_EXECUTABLE} -c "import numba, safetensors"
    RESULT_VARIABLE missing OUTPUT_QUIET ERROR_QUIET)
  if(missing)
    message(WARNING "${Python3_EXECUTABLE} lacks what requirements-jazzy.txt lists, so the nodes "
      "will not start. Activate the virtual environment of docs/install.md, delete "
      "${PROJECT_BINARY_DIR} and build again.")
  endif()

  # ament_python_install_package() would collide with the generated package of the same name.
  ament_get_python_install_dir(python_dir)
  install(DIRECTORY ${PROJECT_NAME} DESTINATION ${python_dir} PATTERN __pycache__ EXCLUDE)
  install(DIRECTORY config DESTINATION ${python_dir}/${PROJECT_NAME})
  install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/executables/tamp-sampler DESTINATION bin)
endif()

if(BUILD_TESTING)
  find_package(ament_cmake_pytest REQUIRED)
  ament_add_pytest_test(tests test TIMEOUT 3600 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
