//! Python's packages, source roots and standard library.

use insta::assert_snapshot;

use super::check;
use crate::fixture::calls;

#[test]
fn relative_imports_stay_inside_the_project() {
    check(
        r"
--- shop.py
from . import tax  # -> tax.py
from .. import tax  # -> none
--- tax.py
--- shop/__init__.py
from . import cart  # -> shop/cart.py
--- shop/cart.py
from . import VERSION  # -> shop/__init__.py
from .loose import part  # -> shop/loose/part.py
from .missing import name  # -> none
from ..tax import rate  # -> tax.py
--- shop/loose/part.py
from .. import cart  # -> shop/cart.py
from . import nothing  # -> none
",
    );
}

#[test]
fn packages_beat_modules_and_sources_beat_stubs() {
    check(
        r"
--- main.py
import both  # -> both/__init__.py
import typed  # -> typed.py
import native  # -> native.pyi
import data  # -> data.py
--- both.py
--- both/__init__.py
--- typed.py
--- typed.pyi
--- native.pyi
--- data.py
--- data/load.py
",
    );
}

#[test]
fn a_script_sees_its_neighbours_and_a_module_in_a_package_does_not() {
    check(
        r"
--- tools/deploy.py
import helpers  # -> tools/helpers.py
import shop.cart  # -> shop/cart.py
--- tools/helpers.py
--- tools/celery.py
import celery  # -> none
--- helpers.py
--- shop/__init__.py
from shop import cart  # -> shop/cart.py
--- shop/cart.py
import helpers  # -> helpers.py
import tax  # -> none
import deploy  # -> none
--- shop/tax.py
--- shop/helpers.py
--- shop/bin/run.py
import shop  # -> shop/__init__.py
import options  # -> shop/bin/options.py
--- shop/bin/shop.py
--- shop/bin/options.py
",
    );
}

#[test]
fn only_a_scripts_neighbour_hides_a_standard_module() {
    check(
        r"
--- tools/run.py
import random  # -> tools/random.py
import email.utils  # -> none
import json  # -> none
--- tools/random.py
import random  # -> none
--- tools/email/utils.py
--- json.py
--- shop/__init__.py
--- shop/types.py
--- shop/cart.py
import types  # -> none
import json  # -> none
--- shop/loose/http.py
--- shop/loose/client.py
import http  # -> none
--- src/space/queue.py
--- src/space/worker.py
import queue  # -> none
",
    );
}

#[test]
fn each_build_tool_declares_source_roots_its_own_way() {
    for declaration in [
        "pyproject.toml\n[tool.setuptools]\npackage-dir = { '' = 'lib' }",
        "pyproject.toml\n[tool.setuptools.package-dir]\nshop = 'lib/shop'",
        "pyproject.toml\n[tool.setuptools.packages.find]\nwhere = ['./lib/']",
        "pyproject.toml\n[tool.poetry]\npackages = [{ include = 'shop', from = 'lib' }]",
        "pyproject.toml\n[tool.hatch.build.targets.wheel]\npackages = ['lib/shop']",
        "pyproject.toml\n[tool.maturin]\npython-source = 'lib'",
        "pyproject.toml\n[tool.pytest.ini_options]\npythonpath = ['lib']\nsince = 2020-01-01",
        "setup.cfg\n[options]\npackage_dir =\n    # all of them\n    = lib",
        "setup.cfg\n[options.packages.find]\nwhere: lib",
    ] {
        check(&format!(
            "
--- {declaration}
--- tests/test_shop.py
import shop  # -> lib/shop/__init__.py
import other  # -> none
--- lib/shop/__init__.py
--- vendor/other.py
"
        ));
    }
}

#[test]
fn another_project_is_used_only_if_no_second_one_could_be_meant() {
    check(
        r"
--- api/pyproject.toml
--- api/src/api/__init__.py
import core.money  # -> core/src/core/money.py
import jobs  # -> worker/jobs.py
import common  # -> none
import loose  # -> none
--- core/pyproject.toml
--- core/src/core/__init__.py
import common  # -> core/src/common.py
--- core/src/core/money.py
--- core/src/common.py
--- worker/setup.py
--- worker/jobs.py
--- worker/common.py
--- scratch/loose.py
",
    );
}

#[test]
fn a_namespace_package_spans_projects_and_yields_to_a_regular_one() {
    check(
        r"
--- mail/pyproject.toml
--- mail/src/acme/cloud/mail.py
from acme.cloud import mail  # -> mail/src/acme/cloud/mail.py
from acme.cloud import store  # -> store/src/acme/cloud/store/__init__.py
import acme.cloud.store  # -> store/src/acme/cloud/store/__init__.py
--- store/pyproject.toml
--- store/src/acme/cloud/store/__init__.py
--- tests/test_cart.py
import shop.cart  # -> src/shop/cart.py
--- tests/shop/cart.py
--- src/shop/__init__.py
--- src/shop/cart.py
",
    );
}

#[test]
fn the_name_of_the_root_folder_means_nothing() {
    let project = crate::fixture::Fixture::new(
        "--- shop/__init__.py\n--- shop/tax.py\n--- shop/cart.py\nimport shop.tax",
    );
    let mut index = assert_cmd::Command::new(env!("CARGO_BIN_EXE_cairn"));
    index.current_dir(project.path("shop"));
    let query = "SELECT ifnull(target_path, 'none') AS target FROM v_imports";
    index.args(["--root", ".", "sql", "--csv", query]).assert().stdout("target\nnone\n");
}

#[test]
fn calls_go_through_the_submodules_of_a_namespace_package() {
    let calls = calls(
        r"
--- main.py
import acme.cloud.mail
acme.cloud.mail.send()
--- src/acme/cloud/mail.py
def send(): ...
",
    );
    assert_snapshot!(calls, @"main.py:2 send -> src/acme/cloud/mail.py#send");
}

#[test]
fn types_pass_through_the_standard_modules_of_the_prelude() {
    let calls = calls(
        r"
--- main.py
from itertools import chain
class Cart:
    def total(self): ...
for cart in chain([Cart()]):
    cart.total()
",
    );
    assert_snapshot!(calls, @r"
    main.py:4 Cart -> main.py#Cart
    main.py:4 chain -> -
    main.py:5 total -> main.py#Cart.total
    ");
}
