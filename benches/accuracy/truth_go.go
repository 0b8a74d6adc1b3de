// Prints facts about the Go module in DIR as JSON. README.md says which facts count.
//
//	go run truth_go.go DIR
//
// Each package is checked by go/types with its tests, for this platform and without cgo.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

// A declaration is a name that cairn may have a symbol for.
type declaration struct {
	Path  string `json:"path"`
	Name  string `json:"name"`
	Line  int    `json:"line"`
	Lines []int  `json:"lines"`
	Kind  string `json:"kind"`
	// Shared with the same declaration in files for other platforms.
	identity string
}

type corpus struct {
	root, module string
	positions    *token.FileSet
	outside      types.ImporterFrom
	parsed       map[string]*ast.File
	declared     map[token.Pos]declaration
	variants     map[string][]declaration

	files          []string
	symbols        []declaration
	imports, calls []object
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run truth_go.go DIR")
	}
	build.Default.CgoEnabled = false
	c := newCorpus(must(filepath.Abs(os.Args[1])))
	check(fs.WalkDir(os.DirFS(c.root), ".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); name == "testdata" || folder != "." && strings.ContainsAny(name[:1], "._") {
			return fs.SkipDir
		}
		c.describePackage(folder)
		return nil
	}))
	check(json.NewEncoder(os.Stdout).Encode(object{
		"engine": "go/types " + runtime.Version(),
		"files":  c.files, "symbols": c.symbols, "imports": c.imports, "calls": c.calls,
	}))
}

func newCorpus(root string) *corpus {
	manifest := must(os.ReadFile(filepath.Join(root, "go.mod")))
	module := regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`).FindSubmatch(manifest)
	if module == nil {
		log.Fatal("go.mod names no module")
	}
	positions := token.NewFileSet()
	return &corpus{
		root: root, module: string(module[1]), positions: positions,
		outside:  importer.ForCompiler(positions, "source", nil).(types.ImporterFrom),
		parsed:   map[string]*ast.File{},
		declared: map[token.Pos]declaration{},
		variants: map[string][]declaration{},
		imports:  []object{},
	}
}

func (c *corpus) describePackage(folder string) {
	listed := c.list(folder)
	own := slices.Concat(listed.GoFiles, listed.TestGoFiles)
	// The packages that a test imports must in turn see the tested one with its tests.
	loader := &loader{c, map[string]*types.Package{}}
	for _, names := range [][]string{own, listed.XTestGoFiles} {
		if len(names) == 0 {
			continue
		}
		files := c.parse(folder, names)
		info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
		loader.loaded[folder] = loader.check(folder, files, info)
		for _, file := range files {
			c.describeFile(file, info)
		}
	}
}

func (c *corpus) describeFile(file *ast.File, info *types.Info) {
	name := c.position(file.Pos()).Filename
	c.files = append(c.files, name)
	for _, symbol := range c.declarations(file) {
		if symbol.Kind != "field" {
			c.symbols = append(c.symbols, symbol)
		}
	}
	for _, spec := range file.Imports {
		if folder, ok := c.folderOf(must(strconv.Unquote(spec.Path.Value))); ok {
			face := c.face(folder)
			isBuilt := slices.Contains(c.list(folder).GoFiles, face)
			c.imports = append(c.imports, object{"path": name, "target": path.Join(folder, face), "required": isBuilt})
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			c.describeCall(node.Fun, info)
		case *ast.CompositeLit:
			c.describeCall(node.Type, info)
		}
		return true
	})
}

func (c *corpus) describeCall(callee ast.Expr, info *types.Info) {
	name, qualifier, isIndexed := nameOf(callee)
	if name == nil {
		return
	}
	form, class := "plain", "unknown"
	if first, _ := qualifier.(*ast.Ident); qualifier != nil {
		if _, isPackage := info.Uses[first].(*types.PkgName); !isPackage {
			form = "member"
		}
	}
	targets, tolerated := []declaration{}, []declaration{}
	if used := info.Uses[name]; used != nil {
		class = "external"
		if target, ok := c.declared[used.Pos()]; ok {
			tolerated = c.variants[target.identity]
			class = "not a function"
			if target.Kind == "func" || target.Kind == "var" && !isIndexed {
				class, targets = "internal", append(targets, target)
			}
		}
	}
	at := c.position(name.Pos())
	c.calls = append(c.calls, object{
		"path": at.Filename, "line": at.Line, "start_line": at.Line, "name": name.Name,
		"class": class, "form": form, "targets": targets, "tolerated": tolerated,
	})
}

// nameOf returns the last name of a callee or a type, and what stands before its dot.
func nameOf(expr ast.Expr) (name *ast.Ident, qualifier ast.Expr, isIndexed bool) {
	for {
		switch inner := ast.Unparen(expr).(type) {
		case *ast.Ident:
			return inner, nil, isIndexed
		case *ast.SelectorExpr:
			return inner.Sel, inner.X, isIndexed
		case *ast.StarExpr:
			expr = inner.X
		case *ast.IndexExpr:
			expr, isIndexed = inner.X, true
		case *ast.IndexListExpr:
			expr, isIndexed = inner.X, true
		default:
			return nil, nil, false
		}
	}
}

func (c *corpus) parse(folder string, names []string) (files []*ast.File) {
	for _, name := range names {
		name = path.Join(folder, name)
		if c.parsed[name] == nil {
			text := must(os.ReadFile(filepath.Join(c.root, name)))
			// A file for another platform may be broken. What could be read of it is enough.
			c.parsed[name], _ = parser.ParseFile(c.positions, name, text, parser.SkipObjectResolution)
			for at, declared := range c.declarations(c.parsed[name]) {
				c.declared[at] = declared
				c.variants[declared.identity] = append(c.variants[declared.identity], declared)
			}
		}
		files = append(files, c.parsed[name])
	}
	return files
}

// declarations yields what a file declares outside functions, each with the position of its name.
func (c *corpus) declarations(file *ast.File) func(func(token.Pos, declaration) bool) {
	return func(yield func(token.Pos, declaration) bool) {
		more := true
		add := func(kind, owner string, names ...*ast.Ident) {
			for _, name := range names {
				at := c.position(name.Pos())
				identity := strings.Join([]string{path.Dir(at.Filename), file.Name.Name, owner, name.Name}, " ")
				found := declaration{at.Filename, name.Name, at.Line, []int{at.Line}, kind, identity}
				more = more && (name.Name == "_" || yield(name.Pos(), found))
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				add("func", receiverOf(node), node.Name)
			case *ast.ValueSpec:
				add("var", "", node.Names...)
			case *ast.TypeSpec:
				add("type", "", node.Name)
				kind, members := membersOf(node.Type)
				for _, member := range members {
					add(kind, node.Name.Name, member.Names...)
				}
			}
			return false
		})
	}
}

func receiverOf(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return ""
	}
	name, _, _ := nameOf(function.Recv.List[0].Type)
	return name.String()
}

func membersOf(underlying ast.Expr) (kind string, members []*ast.Field) {
	switch underlying := underlying.(type) {
	case *ast.StructType:
		return "field", underlying.Fields.List
	case *ast.InterfaceType:
		return "func", underlying.Methods.List
	}
	return "", nil
}

// position ignores //line directives.
func (c *corpus) position(at token.Pos) token.Position {
	return c.positions.PositionFor(at, false)
}

func (c *corpus) list(folder string) *build.Package {
	listed, _ := build.ImportDir(filepath.Join(c.root, folder), 0) // empty if there is no Go in it
	return listed
}

func (c *corpus) folderOf(importPath string) (folder string, ok bool) {
	candidates := []string{path.Join("vendor", importPath)}
	if c.module == "std" {
		candidates = append(candidates, importPath)
	} else if rest, ok := strings.CutPrefix(importPath+"/", c.module+"/"); ok {
		candidates = append(candidates, path.Clean(rest))
	}
	for _, folder := range candidates {
		if len(c.list(folder).GoFiles) > 0 {
			return folder, true
		}
	}
	return "", false
}

// face returns the name of the file that stands for a package in v_imports.
func (c *corpus) face(folder string) string {
	listed := c.list(folder)
	names := slices.DeleteFunc(slices.Concat(listed.GoFiles, listed.IgnoredGoFiles), func(name string) bool {
		return strings.HasSuffix(name, "_test.go")
	})
	if namesake := path.Base(folder) + ".go"; slices.Contains(names, namesake) {
		return namesake
	}
	return slices.Min(names)
}

// A loader imports packages from the corpus, or else from the standard library.
type loader struct {
	*corpus
	loaded map[string]*types.Package
}

func (l *loader) Import(importPath string) (*types.Package, error) {
	folder, ok := l.folderOf(importPath)
	if !ok {
		// From inside the standard library, its vendor folder is seen and nothing is downloaded.
		return l.outside.ImportFrom(importPath, filepath.Join(build.Default.GOROOT, "src", "net"), 0)
	}
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	if l.loaded[folder] == nil {
		l.loaded[folder] = l.check(folder, l.parse(folder, l.list(folder).GoFiles), nil)
	}
	return l.loaded[folder], nil
}

// check carries on past errors, which come from dependencies that are not installed.
func (l *loader) check(folder string, files []*ast.File, info *types.Info) *types.Package {
	l.parse(folder, l.list(folder).IgnoredGoFiles) // for their variants of what the package declares
	config := types.Config{Importer: l, IgnoreFuncBodies: info == nil, Error: func(error) {}}
	checked, _ := config.Check(folder, l.positions, files, info)
	return checked
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
