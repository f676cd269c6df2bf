package userdata_test

import (
	"encoding/base64"
	"maps"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/userdata"
	"github.com/inlay-config/inlay/internal/cloudinittest"
)

func gzipped(t *testing.T, text string) string {
	packed, err := userdata.Delivery{Gzip: true}.Pack(text)
	if err != nil {
		t.Fatal(err)
	}
	return "Content-Type: application/x-gzip\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString(packed.Bytes)
}

func TestMIMEMeansTheSameOnceTakenApart(t *testing.T) {
	const script, config = "#!/bin/sh\necho a\n", "#cloud-config\nruncmd: [a]\n"
	given := map[string]string{
		"cloudinit_config": "Content-Type: multipart/mixed; boundary=\"B\"\nMIME-Version: 1.0\r\n\r\n--B\r\nContent-Transfer-Encoding: 7bit\r\n" +
			"Content-Type: text/cloud-config\r\nMime-Version: 1.0\r\n\r\n" + config + "\r\n--B\r\nContent-Disposition: attachment; filename=\"a b.sh\"\r\n" +
			"Content-Type: text/x-shellscript\r\n\r\n" + script + "\r\n--B\r\nContent-Type: text/cloud-config\r\n" +
			"X-Merge-Type: list(append)+dict(recurse_array)+str()\r\n\r\nruncmd: [b]\r\n--B--\r\n",
		"Python": "From nobody Tue Jan  1 00:00:00 2030\nContent-Type: multipart/mixed;\n boundary=\"===============1==\"\nMIME-Version: 1.0\n\nA preamble.\n" +
			"--===============1==\nContent-Type: text/x-shellscript; charset=\"utf-8\"\nContent-Transfer-Encoding: BASE64\n" +
			"Content-Disposition: attachment;\n\tfilename*=utf-8''%C3%A9a.sh\n\nIyEvYmluL3NoCmVj\naG8gw6kK\n\n--===============1==--\n",
		"never closed":        "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=//\n\n--//\nContent-Type: text/x-shellscript\n\n" + script + "\n--//\n",
		"cut short":           "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=B\n\n--B\n\n" + script,
		"mixed line ends":     "MIME-Version: 1.0\ncontent-type: Multipart/Mixed; Boundary=B\n--B \r\n\r\n" + script + "\n--B\t\n\n" + script + "\r\n--B--",
		"no blank line":       mimeOf("Content-Type: text/x-shellscript\n" + script),
		"quoted-printable":    mimeOf("Content-Transfer-Encoding: quoted-printable\n\n#!/bin/sh\necho =C3=A9=\n a=3Db\n"),
		"a name in the type":  mimeOf("\n"+script+"# z", "Content-Type: text/x-shellscript; name=a.sh\n\n"+script),
		"nested":              mimeOf("\n"+script+"# 1", mimeOf("\n"+config, "\n"+script+"# 2"), "\n"+script+"# 3"),
		"a compressed script": mimeOf(gzipped(t, script), "\n"+config),
		"a template":          mimeOf("Content-Type: text/jinja2\n\n" + jinjaConfig + "hostname: {{ v1.instance_id }}\n"),
	}
	var names []string
	var all [][]byte
	for name, text := range given {
		names = append(names, name)
		all = append(all, []byte(text), render(t, request{Content: text}).Bytes, render(t, request{Parts: parts{{Content: text}}}).Bytes)
	}
	boots := cloudinittest.ReadAll(t, all)
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			before := boots[3*i]
			equal(t, len(before.Scripts)+len(before.Config) > 0, true)
			for _, after := range boots[3*i+1 : 3*i+3] {
				equal(t, after.Scripts, before.Scripts)
				equal(t, after.Config, before.Config)
				equal(t, after.Complaints, []string{})
			}
		})
	}
}

func TestMIMEIsExtended(t *testing.T) {
	got := boot(t, request{
		Content:   mimeOf("\n#!/bin/sh\nfirst", gzipped(t, "#cloud-config\npackages: [a]\nhostname: a\n")),
		Parts:     parts{{Content: "--P\n\n#cloud-config\npackages: [b]\n--P\n\n#!/bin/sh\nthird\n--P--", ContentType: "multipart/mixed; boundary=P"}},
		Overrides: data(`{"packages": ["c"], "hostname": "c"}`),
		Script:    []string{"second"},
	})
	equal(t, got.Config, map[string]any{"packages": []any{"a", "b", "c"}, "hostname": "c"})
	equal(t, got.Scripts, [][]byte{[]byte("#!/bin/sh\nfirst"), []byte("#!/bin/sh\nsecond\n"), []byte("#!/bin/sh\nthird")})
}

// EKS takes only MIME, also for one script.
func TestMIMEStaysMIMEWithItsBoundary(t *testing.T) {
	r := request{Content: "Content-Type: multipart/mixed; boundary=\"//\"\n\n--//\n\n#!/bin/sh\n--//--"}
	equal(t, render(t, r).Content, render(t, request{Parts: parts{{Content: "#!/bin/sh"}}, Boundary: "//"}).Content)
	r.Boundary = "own"
	equal(t, strings.Contains(render(t, r).Content, "\n--own--"), true)
}

func TestOurOwnMIMEComesBackByteForByte(t *testing.T) {
	withEdits := binary("amd64", "https://a/it's", anySum)
	withEdits.Edits = map[string]userdata.Edit{"/a.ini": {Overrides: data(`{"a": {"b": "é,\nEDITS"}}`)}, "/b.ini": {}}
	for _, r := range []request{
		goldenMultipart, withEdits, binary("arm", "file:///a", anySum),
		{Content: jinjaConfig + "hostname: {{ v1.region }}\n", Script: []string{"a"}, Boundary: "a b"},
	} {
		first := render(t, r).Content
		equal(t, render(t, request{Content: first}).Content, first)
		equal(t, render(t, request{Parts: parts{{Content: first}}}).Content, first)
	}
}

func TestTheEditsOfSeveralModulesAreOneBatch(t *testing.T) {
	base, site := binary("amd64", "https://old/a", anySum), binary("amd64", "https://new/a", anySum)
	base.InlayBinary["arm64"] = base.InlayBinary["amd64"]
	base.Edits, site.Edits = edit("/a.ini", userdata.Edit{Backup: true}).Edits, edit("/c.ini", userdata.Edit{}).Edits
	module := edit("/b.ini", userdata.Edit{})

	atOnce := request{Edits: maps.Clone(base.Edits), InlayBinary: maps.Clone(base.InlayBinary)}
	maps.Copy(atOnce.Edits, module.Edits)
	maps.Copy(atOnce.Edits, site.Edits)
	maps.Copy(atOnce.InlayBinary, site.InlayBinary)
	site.Content, site.Parts = render(t, base).Content, parts{{Content: render(t, module).Content}}
	equal(t, render(t, site).Content, render(t, atOnce).Content)
	site.Content = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(site.Content)
	equal(t, render(t, site).Content, render(t, atOnce).Content)
}

func TestTakingApartIsBounded(t *testing.T) {
	deep := "\n#!/bin/sh"
	for range 11 {
		deep = mimeOf(deep)
	}
	large := gzipped(t, "#!/bin/sh\n"+strings.Repeat("#", 17<<20))
	for want, text := range map[string]string{"10 levels": deep, "32 MiB": mimeOf(large, large)} {
		if _, err := userdata.Render(request{Content: text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}
