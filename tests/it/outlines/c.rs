//! C and C++, with the preprocessor in the way.

use super::facts;
use crate::fixture::Fixture;

#[test]
fn c_declarators() {
    let facts = facts(
        r#"
--- cart.c
#include <stdio.h>
#include "cart.h"
#define GUARD
#define TWICE(x) \
    ((x) * 2)
static int helper(void);
int elsewhere(int);
static int (*hook)(int), count = 1;
/* A line. */
typedef struct line { int count; } line;
typedef struct { int x; } point, *point_ref;
enum state { OPEN };

// Finds names.
char **names(struct line *line, /* may be null */ enum state state) {
    int local = helper();
    return line->next(local);
}
static int helper(void) { return 1; }
"#,
    );
    insta::assert_snapshot!(facts, @r"
    4-5 macro* TWICE: #define TWICE(x)
    7-7 function* elsewhere: int elsewhere(int)
    8-8 variable count: static int (*hook)(int), count = 1
    8-8 variable hook: static int (*hook)(int), count = 1
    9-10 struct* line: typedef struct line // A line.
    11-11 struct* point: typedef struct {...} point
    11-11 type* point_ref: typedef struct {...} point_ref
    12-12 enum* state: enum state
    12-12 const state.OPEN: OPEN
    14-18 function* names: char **names(struct line *line, enum state state) // Finds names.
    19-19 function helper: static int helper(void)
    import stdio.h
    import cart.h
    16 names calls helper
    17 names calls next
    ");
}

#[test]
fn conditionals_keep_each_whole_branch() {
    let facts = facts(
        r#"
--- port.c
#ifdef _WIN32
int pause(int ms) {
#else
int pause(long ms) {
#endif
    return wait(ms);
}
#if 0
int dead(void) {
#elif defined(A)
void start(void) {}
#else
void start(void) {}
#endif
void last(void) {}
"#,
    );
    insta::assert_snapshot!(facts, @r"
    2-7 function* pause: int pause(int ms)
    11-11 function* start: void start(void)
    13-13 function* start~2: void start(void)
    15-15 function* last: void last(void)
    6 pause calls wait
    ");
}

#[test]
fn annotating_macros_are_passed_over() {
    let facts = facts(
        r#"
--- driver.c
static int __init probe(void __iomem *base) __acquires(lock)
{
    list_for_each(item, &items) {
        if (item) WARN_ON(item);
    }
}
API_EXPORT BOOL WINAPI attach(HANDLE handle) { return TRUE; }
struct POINT origin;
EXPORT_SYMBOL(probe);
/* Logs. */
API_EXPORT void __printf(1, 2) say(const char *format, ...) {}
#define STEP(x) do { \
    if (x) { /* why */ \
        x++; } \
} while (0)
int last(void) {}
"#,
    );
    insta::assert_snapshot!(facts, @r"
    1-6 function probe: static int __init probe(void __iomem *base)
    7-7 function* attach: API_EXPORT BOOL WINAPI attach(HANDLE handle)
    8-8 variable* origin: struct POINT origin
    10-11 function* say: API_EXPORT void __printf(1, 2) say(const char *format, ...) // Logs.
    12-15 macro* STEP: #define STEP(x) do
    16-16 function* last: int last(void)
    3 probe calls list_for_each
    4 probe calls WARN_ON
    9 file:driver.c calls EXPORT_SYMBOL
    ");
}

#[test]
fn cpp() {
    let facts = facts(
        r#"
--- db.cc
BEGIN_NAMESPACE
namespace store {
/// Keeps keys.
template <typename K>
class STORE_EXPORT Db : public Base {
 public:
  Db() : size_(0) {}
  ~Db();
  const K& Get(int at) const LOCKS_EXCLUDED(mutex_);
  const K& Get(K key) const;
  bool operator==(const Db& other) const;
  operator bool() const { return true; }
 private:
  int size_ GUARDED_BY(mutex_);
};
using Names = Db<Name>;
template <typename K>
Db<K>::~Db() { Lock lock(mutex_); util::Close<K>(new Log()); }
}
TEST(DbTest, Opens) { Open(); }
"#,
    );
    insta::assert_snapshot!(facts, @r"
    2-19 namespace* store: namespace store
    3-15 class* store.Db: template <typename K> class STORE_EXPORT Db : public Base // Keeps keys.
    7-7 method store.Db.Db: Db()
    8-8 method store.Db.~Db: ~Db()
    9-10 method store.Db.Get: const K& Get(int at) const LOCKS_EXCLUDED(mutex_)
    11-11 method store.Db.operator==: bool operator==(const Db& other) const
    12-12 method store.Db.operator bool: operator bool() const
    14-14 property store.Db.size_: int size_ GUARDED_BY(mutex_)
    16-16 type* store.Names: using Names = Db<Name>
    17-18 method store.Db.~Db~2: template <typename K> Db<K>::~Db()
    20-20 test DbTest.Opens: TEST(DbTest, Opens)
    18 store.Db.~Db~2 calls Close
    18 store.Db.~Db~2 calls Log
    20 DbTest.Opens calls Open
    ");
}

#[test]
fn a_header_is_c_unless_it_shows_otherwise() {
    let fixture = Fixture::new("--- a.h\nint new(int class);\n--- b.h\nclass B { void run(); };");
    let found = fixture.rows(
        "SELECT language, qualified_name FROM v_symbols JOIN v_files USING (path) ORDER BY 1, 2",
    );
    assert_eq!(found, "c new\ncpp B\ncpp B.run\n");
}
