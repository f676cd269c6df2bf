<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE service [
  <!ENTITY home "/srv/shop">
  <!ENTITY more SYSTEM "more.xml">
]>
<!-- The shop's settings. -->
<service xmlns:log="urn:log" name='shop'>
	<!-- One for each port. -->
	<listener port="80" root="&home;/www"/> <!-- public -->
	<listener port="443"
	          secure="true">
		<key>/etc/shop/key.pem</key>
	</listener>

	<memory unit="GiB">4</memory>
	<greeting><![CDATA[<b>Hello</b>]]></greeting>
	<owner>Caf&#233; &amp; Co<!-- for now --></owner>
	<note>Ask <who>the owner</who> first.</note>
	<host>a.example</host>
	<log:level></log:level>
	<host>b.example</host>
	<plugins>
		<!-- <plugin>none</plugin> -->
	</plugins>
	<limits><files>64</files> <jobs /></limits>
	&more;
	<?reload now?>
</service>
