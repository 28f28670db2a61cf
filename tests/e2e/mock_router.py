"""Answers as a home router's UPnP does, and forwards nothing. It prints each request about a mapping.

    mock_router.py OWN_ADDRESS OUTSIDE_ADDRESS plain|fussy|refusing|offline

A fussy one has ports 27450 and 27451 taken, and takes only leases without an end. One that is offline cannot tell its
address. Run it in a network namespace.
"""

import re
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
DEVICE = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
DESCRIPTION = f"""<root><device><deviceType>{DEVICE}</deviceType><serviceList>
<service><serviceType>urn:schemas-upnp-org:service:WANCommonInterfaceConfig:1</serviceType></service>
<service><serviceType>{SERVICE}</serviceType><controlURL>/control</controlURL></service>
</serviceList></device></root>"""

own, outside, temper = sys.argv[1:]


def error_for(fields):
    if temper == "fussy" and fields["ExternalPort"] in ("27450", "27451"):
        return 718 if fields["ExternalPort"] == "27450" else 729
    if temper == "fussy" and fields["LeaseDuration"] != "0":
        return 725
    return 606 if temper == "refusing" else None


class Handler(BaseHTTPRequestHandler):
    def answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        self.answer(200, DESCRIPTION)

    def do_POST(self):
        action = self.headers["SOAPAction"].strip('"').partition("#")[2]
        fields = dict(re.findall(r"<New(\w+)>([^<]*)<", self.rfile.read(int(self.headers["Content-Length"])).decode()))
        error = 501 if (temper, action) == ("offline", "GetExternalIPAddress") else None
        if error or (action == "AddPortMapping" and (error := error_for(fields))):
            return self.answer(500, f"<e><errorCode>{error}</errorCode></e>")
        if action.endswith("PortMapping"):
            shown = ("Protocol", "ExternalPort", "InternalClient", "InternalPort", "LeaseDuration")
            print(action, *(fields[name] for name in shown if name in fields), flush=True)
        return self.answer(200, f"<r><NewConnectionStatus>Connected</NewConnectionStatus>"
                                f"<NewExternalIPAddress>{outside}</NewExternalIPAddress></r>")

    def log_message(self, *_):
        pass


web = HTTPServer((own, 5000), Handler)
threading.Thread(target=web.serve_forever, daemon=True).start()
with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as search:
    search.bind(("239.255.255.250", 1900))
    search.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP,
                      socket.inet_aton("239.255.255.250") + socket.inet_aton(own))
    print("ready", flush=True)
    while True:
        _, asker = search.recvfrom(2048)
        search.sendto(f"HTTP/1.1 200 OK\r\nST: {DEVICE}\r\nLOCATION: http://{own}:5000/\r\n\r\n".encode(), asker)
