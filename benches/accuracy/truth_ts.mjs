#!/usr/bin/env node
// @ts-check
// Print the TypeScript compiler's facts about DIR as JSON. README.md says which facts count.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

/** @typedef {{path: string, name: string | null, lines: number[]}} Target */
/** @typedef {Target & {line: number, kind: string}} Definition */

if (process.argv.length !== 3) {
  console.error("usage: truth_ts.mjs DIR");
  process.exit(2);
}
const root = fs.realpathSync(process.argv[2]);

/** Export conditions such as "source" that make a package's own name resolve to its sources. */
function sourceConditions() {
  const manifest = ts.sys.readFile(path.join(root, "package.json")) ?? "{}";
  const exported = JSON.stringify(JSON.parse(manifest).exports ?? {});
  return [...new Set([...exported.matchAll(/"([^"]*source)":/g)].map((match) => match[1]))];
}

function createProgram() {
  const configPath = path.join(root, "tsconfig.json");
  const compilerOptions = {
    target: "esnext",
    module: "preserve",
    moduleResolution: "bundler",
    customConditions: sourceConditions(),
    jsx: "preserve",
    allowJs: true,
    strict: true,
    types: [],
  };
  const config = fs.existsSync(configPath) ? ts.readConfigFile(configPath, ts.sys.readFile).config : { compilerOptions };
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  for (const error of errors) console.error(ts.flattenDiagnosticMessageText(error.messageText, "\n"));
  if (fileNames.length === 0) process.exit(1);
  return ts.createProgram(fileNames.sort(), options);
}

const program = createProgram();
const checker = program.getTypeChecker();

/** @param {ts.Node} node */
const pathOf = (node) => path.relative(root, node.getSourceFile().fileName).split(path.sep).join("/");
/** @param {ts.Node} node */
const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
/** @param {ts.Node} node @param {(node: ts.Node) => void} visit */
function walk(node, visit) {
  visit(node);
  node.forEachChild((child) => walk(child, visit));
}

const files = program
  .getSourceFiles()
  .filter((file) => !/^\.\.\/|(^|\/)node_modules\/|\.json$/.test(pathOf(file)))
  .sort((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1));
const fileSet = new Set(files);
/** @param {ts.Node} node */
const isInside = (node) => fileSet.has(node.getSourceFile());

/** Strip parentheses, `!` and casts. @param {ts.Node} node @returns {ts.Node} */
function unwrap(node) {
  const wraps = ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) || ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node);
  return wraps ? unwrap(node.expression) : node;
}

// Definitions

/** @type {Map<ts.Node, Definition>} Every declaration that makes a call `internal`. */
const definitions = new Map();

/** @param {ts.Node} node @returns {ts.Node | undefined} */
function nameToken(node) {
  if (ts.isConstructorDeclaration(node)) return node.getChildren().find((c) => c.kind === ts.SyntaxKind.ConstructorKeyword);
  const name = ts.getNameOfDeclaration(/** @type {ts.Declaration} */ (node));
  return name && (ts.isMemberName(name) || ts.isStringLiteral(name)) ? name : undefined;
}

/** @param {ts.Node} token */
const textOf = (token) => (ts.isStringLiteralLike(token) ? token.text : token.getText());

/** The function in `= () => {}` or `= wrap(() => {})`. @param {ts.Node | undefined} value @returns {ts.Node[]} */
function functionIn(value) {
  const node = value && unwrap(value);
  return node && ts.isCallExpression(node) ? functionIn(node.arguments[0]) : node && ts.isFunctionLike(node) ? [node] : [];
}

/** A declaration with the lines from its first decorator or modifier to its name, and that of its function. @param {ts.Node} node @returns {Target} */
function describe(node) {
  const token = nameToken(node);
  const opensStatement = ts.isVariableDeclarationList(node.parent) && node.parent.declarations[0] === node;
  const [first, last] = [lineOf(opensStatement ? node.parent.parent : node), lineOf(token ?? node)];
  const held = functionIn(/** @type {{initializer?: ts.Node}} */ (node).initializer).map(lineOf);
  const lines = [...new Set([...held, ...range(Math.min(first, last), last)])];
  return { path: pathOf(node), name: token ? textOf(token) : null, lines };
}

/** @param {ts.Node} node @returns {string | undefined} */
function kindOf(node) {
  if (ts.isFunctionDeclaration(node)) return "function";
  if (ts.isClassDeclaration(node)) return "class";
  if (ts.isInterfaceDeclaration(node)) return "interface";
  if (ts.isTypeAliasDeclaration(node)) return "type";
  if (ts.isEnumDeclaration(node)) return "enum";
  if (ts.isMethodSignature(node)) return "signature";
  if (ts.isVariableDeclaration(node)) return node.initializer && isRequire(leftmost(node.initializer)) ? undefined : "variable";
  if (!ts.isClassLike(node.parent)) return undefined;
  if (ts.isMethodDeclaration(node)) return ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Abstract ? "signature" : "method";
  const holdsFunction = ts.isPropertyDeclaration(node) && node.initializer && ts.isFunctionLike(unwrap(node.initializer));
  return holdsFunction || ts.isConstructorDeclaration(node) || ts.isAccessor(node) ? "method" : undefined;
}

/** Record the members of one scope; overloads and accessor pairs share a definition. @param {readonly ts.Node[]} nodes */
function collectDefinitions(nodes) {
  /** @type {Map<string, Definition>} */
  const scope = new Map();
  for (const node of nodes.flatMap((n) => (ts.isVariableStatement(n) ? [...n.declarationList.declarations] : [n]))) {
    const [kind, token] = [kindOf(node), nameToken(node)];
    if (kind && token) {
      const target = describe(node);
      const isStatic = ts.getCombinedModifierFlags(/** @type {ts.Declaration} */ (node)) & ts.ModifierFlags.Static;
      const key = `${kind} ${isStatic} ${target.name}`;
      const definition = scope.get(key) ?? { ...target, lines: [], line: lineOf(token), kind };
      definition.lines.push(...target.lines);
      scope.set(key, definition);
      definitions.set(node, definition);
    }
    if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) collectDefinitions(node.members);
    else if (ts.isModuleDeclaration(node) && node.body) collectDefinitions(ts.isModuleBlock(node.body) ? node.body.statements : [node.body]);
  }
}

/** @type {Map<ts.Node, ts.Node[]>} Member declaration -> the members that directly override or implement it. */
const overriders = new Map();

/** @param {ts.Type | undefined} base @param {readonly ts.Node[]} members */
function addOverriders(base, members) {
  for (const member of members) {
    const token = nameToken(member);
    for (const overridden of (token && base?.getProperty(textOf(token))?.declarations) ?? []) {
      if (isInside(overridden)) overriders.set(overridden, [...(overriders.get(overridden) ?? []), member]);
    }
  }
}

/** @param {ts.Node} node */
function collectOverriders(node) {
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) {
    for (const base of node.heritageClauses?.flatMap((clause) => clause.types) ?? []) addOverriders(checker.getTypeAtLocation(base), node.members);
  } else if (ts.isObjectLiteralExpression(node)) {
    const functions = node.properties.filter((p) => ts.isFunctionLike(ts.isPropertyAssignment(p) ? p.initializer : p));
    if (functions.length) addOverriders(checker.getContextualType(node), functions);
  }
}

/** @param {readonly ts.Node[]} nodes */
function withOverriders(nodes) {
  const all = new Set(nodes);
  for (const node of all) overriders.get(node)?.forEach((member) => all.add(member));
  return [...all];
}

// Imports

/** The `a` of `a.b.c`. @param {ts.Node} node @returns {ts.Node} */
const leftmost = (node) => (ts.isPropertyAccessExpression(node) ? leftmost(node.expression) : node);
/** @param {ts.Node} node */
const isRequire = (node) => ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === "require";

/** @param {ts.Node} node @returns {ts.Node | undefined} */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  if (ts.isCallExpression(node) && (isRequire(node) || node.expression.kind === ts.SyntaxKind.ImportKeyword)) return node.arguments[0];
  return undefined;
}

/** @param {ts.StringLiteralLike} specifier */
function resolveModule(specifier) {
  const from = specifier.getSourceFile();
  const mode = program.getModeForUsageLocation(from, specifier);
  const { resolvedModule } = ts.resolveModuleName(specifier.text, from.fileName, program.getCompilerOptions(), ts.sys, undefined, undefined, mode);
  const file = resolvedModule && program.getSourceFile(resolvedModule.resolvedFileName);
  return file && isInside(file) ? file : undefined;
}

// Calls

/** @param {ts.Node} node @returns {ts.Node | undefined} */
function calleeOf(node) {
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) return unwrap(node.expression);
  if (ts.isTaggedTemplateExpression(node)) return unwrap(node.tag);
  if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) return node.tagName;
  return undefined;
}

/** What a symbol stands for once imports and re-exports are followed. @param {ts.Symbol | undefined} symbol */
const unaliased = (symbol) => (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
/** @param {ts.Node} node */
const symbolAt = (node) => unaliased(checker.getSymbolAtLocation(node));

/** Whether a name is imported from a package that is not part of DIR. @param {ts.Node} node */
function isForeignImport(node) {
  const binding = checker.getSymbolAtLocation(node)?.declarations?.[0];
  const specifier = ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  return !!specifier && ts.isStringLiteral(specifier) && !specifier.text.startsWith(".") && !resolveModule(specifier);
}

/** @param {ts.Node} node */
function isNamespace(node) {
  const isModule = (/** @type {ts.Node} */ d) => ts.isSourceFile(d) || ts.isModuleDeclaration(d) || ts.isNamespaceImport(d);
  return [checker.getSymbolAtLocation(node), symbolAt(node)].some((symbol) => symbol?.declarations?.some(isModule));
}

/** The function that a call's resolved signature belongs to, through any variables holding it. @param {ts.Node} call */
function implementationOf(call) {
  const declaration = checker.getResolvedSignature(/** @type {ts.CallLikeExpression} */ (call))?.declaration;
  if (!declaration || ts.isJSDocSignature(declaration)) return [];
  if (definitions.has(declaration.parent) && "initializer" in declaration.parent) return [declaration.parent];
  if (ts.isConstructorDeclaration(declaration)) return [declaration, declaration.parent];
  return definitions.has(declaration) || "body" in declaration ? [declaration] : [];
}

/** The property that `const { name } = object` reads. @param {ts.Node} node */
function destructuredFrom(node) {
  if (!ts.isBindingElement(node) || !ts.isObjectBindingPattern(node.parent)) return [];
  return unaliased(checker.getTypeAtLocation(node.parent).getProperty(textOf(node.propertyName ?? node.name)))?.declarations ?? [];
}

/** @type {Set<ts.Node>} The declarations of variables that are assigned again. */
const reassigned = new Set();

/** @param {ts.Node} node */
function collectReassigned(node) {
  if (!ts.isBinaryExpression(node)) return;
  const { kind } = node.operatorToken;
  if (kind < ts.SyntaxKind.FirstAssignment || kind > ts.SyntaxKind.LastAssignment) return;
  if (ts.isPropertyAccessExpression(node.left) || ts.isElementAccessExpression(node.left)) return;
  walk(node.left, (name) => {
    const symbol = ts.isShorthandPropertyAssignment(name) ? checker.getShorthandAssignmentValueSymbol(name) : checker.getSymbolAtLocation(name);
    symbol?.declarations?.forEach((declaration) => reassigned.add(declaration));
  });
}

/** What a local or a key passes on, if it is certain to hold nothing else. @param {ts.Node} node @returns {readonly ts.Node[]} */
function passedOn(node) {
  if (reassigned.has(node)) return [];
  if (ts.isBindingElement(node)) return node.initializer || node.dotDotDotToken ? [] : destructuredFrom(node);
  if (ts.isShorthandPropertyAssignment(node)) return unaliased(checker.getShorthandAssignmentValueSymbol(node))?.declarations ?? [];
  const value = (ts.isPropertyAssignment(node) || ts.isVariableDeclaration(node)) && node.initializer && unwrap(node.initializer);
  return value && (ts.isIdentifier(value) || ts.isPropertyAccessExpression(value)) ? (symbolAt(value)?.declarations ?? []) : [];
}

/** The definitions, and the nested functions and classes, that `nodes` are or pass on. @param {readonly ts.Node[]} nodes */
function knownFunctions(nodes) {
  const reached = new Set(nodes);
  const known = [];
  for (const node of reached) {
    const value = (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node)) && node.initializer && unwrap(node.initializer);
    const isFunction = ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isClassDeclaration(node) || (value && ts.isFunctionLike(value));
    if (isValue(node) || (isFunction && isInside(node))) known.push(node);
    else passedOn(node).forEach((next) => reached.add(next));
  }
  return known;
}

/** @param {ts.Node} node */
const isValue = (node) => definitions.has(node) && !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node);

/** @param {readonly ts.Node[]} nodes @returns {Target[]} */
function toTargets(nodes) {
  const targets = nodes.filter((n) => isInside(n) && !ts.isSourceFile(n)).map((n) => definitions.get(n) ?? describe(n));
  return [...new Map(targets.map(({ path, name, lines }) => [`${path} ${name} ${lines}`, { path, name, lines }])).values()];
}

/** @param {ts.Node} call @param {ts.Node} callee */
function describeCall(call, callee) {
  const receiver = ts.isPropertyAccessExpression(callee) || ts.isElementAccessExpression(callee) ? callee.expression : undefined;
  const token = ts.isPropertyAccessExpression(callee) ? callee.name : ts.isElementAccessExpression(callee) ? callee.argumentExpression : callee;
  const isSuper = token.kind === ts.SyntaxKind.SuperKeyword;
  if (!isSuper && !(ts.isElementAccessExpression(callee) ? ts.isStringLiteralLike(token) : ts.isMemberName(token))) return undefined;

  const name = textOf(token);
  const declared = (isSuper ? checker.getTypeAtLocation(token).getSymbol() : symbolAt(token))?.declarations ?? [];
  const runs = implementationOf(call);
  const locals = receiver ? [] : declared.filter((d) => !definitions.has(d));
  const values = [...declared.filter(isValue), ...knownFunctions(locals.flatMap(passedOn))];
  /** @type {ts.Node[]} */
  const accepted = values.length ? [...values, ...runs.filter(ts.isConstructorDeclaration)] : [];
  const forwarded = receiver && ["call", "apply", "bind"].includes(name) ? (symbolAt(unwrap(receiver))?.declarations ?? []) : [];
  const constructed = ts.isNewExpression(call) ? (checker.getTypeAtLocation(call).getSymbol()?.declarations ?? []) : [];
  const related = [...declared, ...knownFunctions(declared), ...declared.flatMap(destructuredFrom), ...runs, ...forwarded, ...constructed];
  const plain = receiver ? isNamespace(receiver) : !isSuper;
  const foreign = isForeignImport(receiver ?? token);
  return {
    path: pathOf(call),
    line: lineOf(token),
    start_line: lineOf(call),
    name,
    class: values.length ? "internal" : declared.length || foreign ? "external" : "unknown",
    form: plain ? "plain" : "member",
    targets: toTargets(accepted),
    tolerated: toTargets(withOverriders(related).filter((d) => !accepted.includes(d))),
  };
}

for (const file of files) collectDefinitions(file.statements);
for (const file of files) walk(file, collectOverriders);
for (const file of files) walk(file, collectReassigned);

/** @type {Map<string, {path: string, target: string, required: boolean}>} */
const imports = new Map();
/** @type {NonNullable<ReturnType<typeof describeCall>>[]} */
const calls = [];

/** @param {ts.SourceFile} file @param {ts.Node} target @param {boolean} required */
function addImport(file, target, required) {
  const edge = { path: pathOf(file), target: pathOf(target), required };
  const key = `${edge.path}\n${edge.target}`;
  if (isInside(target) && edge.path !== edge.target && (required || !imports.has(key))) imports.set(key, edge);
}

for (const file of files) {
  walk(file, (node) => {
    const specifier = specifierOf(node);
    const target = specifier && ts.isStringLiteralLike(specifier) && resolveModule(specifier);
    if (target) addImport(file, target, true);
    if ((ts.isImportOrExportSpecifier(node) || ts.isImportClause(node)) && node.name) {
      for (const origin of symbolAt(node.name)?.declarations ?? []) addImport(file, origin, false);
    }
    const callee = calleeOf(node);
    const call = callee && describeCall(node, callee);
    if (call) calls.push(call);
  });
}

const symbols = [...new Set(definitions.values())].filter((definition) => definition.kind !== "signature");
console.log(JSON.stringify({ engine: `typescript ${ts.version}`, files: files.map(pathOf), symbols, imports: [...imports.values()], calls }));
