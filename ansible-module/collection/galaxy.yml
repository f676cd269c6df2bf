# tools/pack reads this file too, so each value is JSON on one line. It also sets the version.
namespace: "inlay"
name: "config"
version: "0.0.0"
description: "Set values into config files and leave every other byte alone"
readme: "README.md"
authors: ["The Inlay authors"]
license: ["Apache-2.0"]
tags: ["system", "tools", "config", "template"]
repository: "https://github.com/inlay-config/inlay"
