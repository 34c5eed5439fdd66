# Lets IPv6 players keep their own addresses; see docs/hosting.md. It is a file of its own because Docker cannot
# create this network on a host without IPv6.
services:
  popfall:
    environment:
      # This takes IPv4 too.
      POPFALL_LISTEN: "[::]:8080"

networks:
  default:
    enable_ipv6: true
    ipam:
      # Versions of Compose differ in how they merge this list, so it is given whole.
      config: !override
        - subnet: ${POPFALL_SUBNET:-172.29.80}.0/24
          ip_range: ${POPFALL_SUBNET:-172.29.80}.128/25
          gateway: ${POPFALL_SUBNET:-172.29.80}.1
        - subnet: ${POPFALL_SUBNET6:-fd6b:1c52:9e07:80}::/64
