<?xml version="1.0" encoding="UTF-8"?>
<!-- For a process that publishes images: name this file in FASTRTPS_DEFAULT_PROFILES_FILE.
     Fast DDS's own 512 KB of shared memory hold less than one frame, so parts of frames get lost. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>images</transport_id>
      <type>SHM</type>
      <segment_size>50331648</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="images" is_default_profile="true">
    <rtps>
      <userTransports>
        <transport_id>images</transport_id>
      </userTransports>
    </rtps>
  </participant>
</profiles>
