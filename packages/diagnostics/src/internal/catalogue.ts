/**
 * The code of each of Terrane's diagnostics, and then its summary, in which `*` stands for what varies.
 * A code never changes: when a summary is reworded, reword its line. `npm run codes` adds the lines that are missing.
 */
export const CATALOGUE: string = `
action-cannot-be-deferred Action cannot be deferred
action-cannot-be-invoked-yet Action cannot be invoked yet
action-used-as-value Action used as a value
address-already-in-use Address already in use
ambiguous-moves Ambiguous moves
ambiguous-object-key Ambiguous object key
ambiguous-pairs Ambiguous pairs
another-workspace-gets-code Another state gets the code
another-workspace-uses-code Another state uses the code
attribute-cannot-be-carried-over Attribute cannot be carried over
attribute-of-null Attribute of null
attributes-not-carried-over Attributes not carried over
backend-cloud-is-not-supported The backend "cloud" is not supported
backend-config-has-no-effect -backend-config has no effect
backend-configuration-changed Backend configuration changed
backend-has-no-workspaces The * backend has no workspaces
backend-initialization-required Backend initialization required
backend-is-ignored Backend is ignored
backend-is-not-supported The backend "*" is not supported
blocks-override-argument Blocks override an argument
both-backend-and-cloud-block Both a backend and a cloud block
cannot-apply-incomplete-plan Cannot apply an incomplete plan
cannot-apply-plan-that-generated-configuration Cannot apply a plan that generated configuration
cannot-apply-this-plan-of-estate Cannot apply this plan of an estate
cannot-change-start-up-file Cannot change a start-up file
cannot-clone Cannot clone *
cannot-combine Cannot combine * and *
cannot-compare Cannot compare
cannot-copy-module Cannot copy the module
cannot-copy-state Cannot copy the state
cannot-create-workspace Cannot create the workspace "*"
cannot-decrypt Cannot decrypt the *
cannot-delete-default-workspace Cannot delete the default workspace
cannot-delete-selected-workspace Cannot delete the selected workspace
cannot-delete-workspace Cannot delete the workspace "*"
cannot-destroy-through-provider-that-is-not-known Cannot destroy through a provider that is not known
cannot-encrypt Cannot encrypt the *
cannot-fetch-module Cannot fetch a module
cannot-format Cannot format *
cannot-get-credentials-for-oci-registry Cannot get credentials for an OCI registry
cannot-get-credentials-from-credentials-helper Cannot get credentials from the credentials helper
cannot-import Cannot import
cannot-import-through-this-provider-yet Cannot import through this provider yet
cannot-index-set Cannot index a set
cannot-install-module Cannot install a module
cannot-install-provider Cannot install a provider
cannot-keep-tests-state Cannot keep the test's state
cannot-keep-tokens Cannot keep tokens
cannot-list Cannot list *
cannot-list-directory Cannot list the directory
cannot-list-workspaces Cannot list the workspaces
cannot-log Cannot log in
cannot-make-directory-for-provider Cannot make a directory for a provider
cannot-move Cannot move * to *
cannot-open-tf-log-path Cannot open TF_LOG_PATH
cannot-override-blocks Cannot override * blocks
cannot-override-depends Cannot override depends_on
cannot-plan-for-this-workspace-here Cannot plan for this workspace here
cannot-push-state Cannot push the state
cannot-read Cannot read *
cannot-read-another-state Cannot read another state
cannot-read-bucket Cannot read the bucket
cannot-read-cli-configuration Cannot read the CLI configuration
cannot-read-from-oci-registry Cannot read from an OCI registry
cannot-read-journal-of-unfinished-apply Cannot read the journal of an unfinished apply
cannot-read-json-plan Cannot read the JSON plan
cannot-read-list-of-installed-modules Cannot read the list of installed modules
cannot-read-lock-file Cannot read the lock file
cannot-read-module Cannot read a module
cannot-read-object-in-state Cannot read an object in the state
cannot-read-provider-mirror Cannot read a provider mirror
cannot-read-providers-package Cannot read a provider's package
cannot-read-state Cannot read the state at *
cannot-read-states-journal Cannot read the state's journal
cannot-read-this-plan-of-estate Cannot read this plan of an estate
cannot-read-workspace Cannot read the workspace "*"
cannot-record-installed-modules Cannot record the installed modules
cannot-release-lock Cannot release the lock * on *
cannot-remove-tests-state Cannot remove a test's state
cannot-rename Cannot rename *
cannot-replace-provider-configuration Cannot replace a provider configuration
cannot-save-plan Cannot save the plan
cannot-save-plan Cannot save the plan to *
cannot-search-for-root-modules Cannot search for root modules
cannot-tell-what-has-changed Cannot tell what has changed
cannot-tell-which-backend-is-in-use Cannot tell which backend is in use
cannot-transfer Cannot transfer *
cannot-unlock Cannot unlock *
cannot-unpack-tar-archive Cannot unpack a tar archive
cannot-unpack-zip-archive Cannot unpack a zip archive
cannot-write Cannot write *
cannot-write Cannot write to *
cannot-write-journal Cannot write the journal
cannot-write-journal Cannot write the journal at *
cannot-write-lock-file Cannot write the lock file
cannot-write-state Cannot write the state
cannot-write-state Cannot write the state at *
cannot-write-to-data-directory Cannot write to the data directory
cannot-write-to-mirror Cannot write to the mirror
change-differs-from-plan Change differs from the plan
check-failed * failed
check-failed An assertion of * failed
check-without-assertions Check without assertions
cli-configuration-file-not-found CLI configuration file not found
condition-is-not-known-yet The condition is not known yet
config-is-not-supported -config is not supported
configuration-has-changed The configuration has changed
conflicting-blocks Conflicting blocks
conflicting-plan-options Conflicting plan options
connections-timeout-is-ignored The connection's timeout is ignored
consent-is-needed Consent is needed
could-not-configure-provider Could not configure the provider
could-not-import Could not import *
could-not-invoke Could not invoke *
could-not-list Could not list *
could-not-plan Could not plan *
could-not-read Could not read *
could-not-upgrade-stored Could not upgrade a stored *
cycle-among-local-values Cycle among local values
cycle-among-planned-changes Cycle among the planned changes
cycle-among-root-modules Cycle among root modules
cycle-in-configuration Cycle in the configuration
data-source-out-of-reach Data source out of reach
deprecated * is deprecated
deprecated-attribute Deprecated attribute
deprecated-output-in-root-module Deprecated output in the root module
deprecated-resource-type Deprecated resource type
destination-is-not-encrypted The destination is not encrypted
destination-is-taken The destination is taken
destinations-workspace-is-in-doubt The destination's workspace is in doubt
development-overrides-are-in-use Development overrides are in use
dialect-decides-whether-this-is-destroyed The dialect decides whether this is destroyed
directory-is-not-empty The directory is not empty
duplicate-argument Duplicate argument
duplicate-block Duplicate * block
duplicate-declaration Duplicate *
duplicate-object-key Duplicate object key
earlier-root-is-not-applied-yet An earlier root is not applied yet
empty-action-trigger Empty action_trigger
empty-provider-block-is-deprecated Empty provider block is deprecated
encryption-of-is-enforced Encryption of the * is enforced
ephemeral-output-in-root-module Ephemeral output in the root module
ephemeral-value-cannot-go-here An ephemeral value cannot go here
ephemeral-variable-was-not-planned Ephemeral variable was not planned with
error-acquiring-state-lock Error acquiring the state lock
expected-failure-did-not-happen An expected failure did not happen
extra-block-label Extra block label
file-for-generated-configuration-exists The file for generated configuration exists
file-too-large File too large
flag-without-value Flag without a value
function-call-failed Function call failed
host-still-has-token The host still has a token
import-target-is-not-in-configuration Import target is not in the configuration
inconsistent-blocks Inconsistent * blocks
index-into-null Index into null
installed-provider-does-not-match-lock-file The installed provider does not match the lock file
instance-cannot-be-destroyed Instance cannot be destroyed
instance-key-missing Instance key missing
instance-key-not-allowed Instance key not allowed
interrupted Interrupted
interrupted-transfer-was-finished An interrupted transfer was finished
invalid-action-condition Invalid action condition
invalid-action-event Invalid action event
invalid-action-reference Invalid action reference
invalid-address Invalid address
invalid-address Invalid address *
invalid-answer-from Invalid answer from "*"
invalid-answer-from-registry Invalid answer from a registry
invalid-answer-from-server Invalid answer from a server
invalid-argument Invalid * argument
invalid-argument Invalid argument
invalid-arithmetic Invalid arithmetic
invalid-attribute Invalid attribute *
invalid-block-label Invalid block label
invalid-chdir Invalid -chdir
invalid-cli-configuration Invalid CLI configuration
invalid-collection Invalid collection
invalid-condition Invalid * condition
invalid-configuration Invalid * configuration
invalid-configuration-of-backend Invalid configuration of the * backend
invalid-connection Invalid connection
invalid-const-variable Invalid const variable
invalid-data-source-result Invalid data source result
invalid-default-value-for-variable Invalid default value for variable
invalid-depends-on-reference Invalid depends_on reference
invalid-deprecated-argument Invalid deprecated argument
invalid-dynamic-block Invalid dynamic block
invalid-dynamic-block-label Invalid dynamic block label
invalid-edit Invalid edit
invalid-ephemeral-result Invalid ephemeral result
invalid-escape-sequence Invalid escape sequence
invalid-expect-failures-item Invalid expect_failures item
invalid-flag Invalid flag
invalid-for-each-argument Invalid for_each argument
invalid-for-each-in-dynamic-block Invalid for_each in a dynamic block
invalid-for-encryption Invalid "*" for encryption
invalid-for-expression Invalid for expression
invalid-function-argument Invalid function argument
invalid-host Invalid host
invalid-ignore-changes-item Invalid ignore_changes item
invalid-import-address Invalid import address
invalid-import-block Invalid import block
invalid-import-id Invalid import id
invalid-import-identity Invalid import identity
invalid-index Invalid index
invalid-instance-key Invalid instance key
invalid-item Invalid * item
invalid-json Invalid JSON
invalid-json-structure Invalid JSON structure
invalid-key-provider Invalid * key provider
invalid-keyword Invalid * keyword
invalid-list-argument Invalid list argument
invalid-lock-file Invalid lock file
invalid-mock-value Invalid mock value
invalid-module Invalid module *
invalid-module-source Invalid module source
invalid-module-version Invalid module version
invalid-moved-block Invalid moved block
invalid-name-of-environment Invalid name of an environment
invalid-network-mirror Invalid network mirror
invalid-number Invalid number
invalid-object Invalid object
invalid-option Invalid option "*"
invalid-option-files Invalid option "files"
invalid-options Invalid options
invalid-options-for-estate Invalid options for an estate
invalid-output-value Invalid output value
invalid-override-target Invalid override target
invalid-pbkdf2-key-provider Invalid pbkdf2 key provider
invalid-plan-from-provider Invalid plan from the provider
invalid-platform Invalid platform
invalid-prevent-destroy-value Invalid prevent_destroy value
invalid-provider-address Invalid provider address "*"
invalid-provider-in-import-block Invalid provider in import block
invalid-provider-name Invalid provider name
invalid-provider-reference Invalid provider reference
invalid-provider-source Invalid provider source
invalid-providers-argument Invalid providers argument
invalid-reference Invalid reference
invalid-reference Invalid reference in *
invalid-reference-from-destroy-provisioner Invalid reference from destroy provisioner
invalid-refreshed-object Invalid refreshed object
invalid-remote-state Invalid remote state
invalid-removed-block Invalid removed block
invalid-replace-address Invalid replace address
invalid-replace-triggered-by-item Invalid replace_triggered_by item
invalid-required-providers-entry Invalid required_providers entry
invalid-result-from-provider Invalid result from the provider
invalid-splat Invalid splat
invalid-syntax Invalid syntax
invalid-terrane-compat Invalid TERRANE_COMPAT
invalid-test-directory Invalid test directory
invalid-tf-reattach-providers Invalid TF_REATTACH_PROVIDERS
invalid-type-constraint Invalid type constraint
invalid-upgraded-object Invalid upgraded object
invalid-url Invalid * URL for *
invalid-use-of-raw Invalid use of -raw
invalid-use-of-show Invalid use of show
invalid-use-of-type Invalid use of type
invalid-validation-condition Invalid validation condition
invalid-value Invalid *
invalid-value-for-variable Invalid value for variable
invalid-value-in-estate-file Invalid value in the estate file
invalid-var Invalid -var
invalid-variable-name Invalid variable name
invalid-version-constraint Invalid version constraint
invalid-workspace-name Invalid workspace name *
is-not-taken-for-root * is not taken for a root
json-is-required -json is required
language-experiments-are-not-supported Language experiments are not supported
later-round-was-not-approved A later round was not approved
limit-on-unknown-provider Limit on an unknown provider
link-is-not-in-order A link is not in the order
link-of-is-not-resolved The link * of * is not resolved
links-may-be-missing Links may be missing
list-cannot-be-run-yet List cannot be run yet
list-of-installed-modules-is-damaged The list of installed modules is damaged
lock-file-covers-one-platform The lock file covers one platform
lock-file-is-read-only The lock file is read-only
lock-file-was-not-updated The lock file was not updated
locked-provider-version-is-not-allowed The locked provider version is not allowed
made-up-object-cannot-be-changed A made-up object cannot be changed
missing-block-label Missing block label
missing-index Missing index
missing-provider-configuration Missing provider configuration
missing-provider-instance-key Missing provider instance key
missing-required-argument Missing required argument
missing-template-variable Missing template variable
module-cannot-be-called Module cannot be called with *
module-not-found Module not found
module-not-installed Module not installed
module-not-saved Module not saved
modules-nest-too-deeply Modules nest too deeply
move-to-same-address Move to the same address
moved-object-is-still-declared Moved object is still declared
moved-objects-are-left-out Moved objects are left out
moves-form-cycle Moves form a cycle
name-may-be-used-elsewhere The name may be used elsewhere
needless-ignore-changes-entry Needless ignore_changes entry
nesting-too-deep Nesting too deep
new-token-will-not-be-used The new token will not be used
no-answer-on-copying-state No answer on copying the state
no-caller-here No caller here
no-configuration-files No configuration files
no-consent-was-given No consent was given
no-function-can-be-called-here No function can be called here
no-here No * here
no-host-is-named No host is named
no-instance-found No instance found
no-matching-objects-found No matching objects found
no-outputs-found No outputs found
no-place-for-state No place for the state
no-root-modules No root modules
no-self-here No "self" here
no-shell-to-set-up No shell to set up
no-state-file-was-found No state file was found
no-such-attribute No such attribute
no-such-built-in-provider No such built-in provider
no-such-directory-in-estate No such directory in the estate
no-such-function No such function
no-such-instance No such instance
no-such-resource-instance No such resource instance
no-such-root No such root
no-such-root-module No such root module
no-such-test-directory No such test directory
no-such-test-file No such test file
no-such-workspace No such workspace
no-suitable-module-version No suitable module version
no-suitable-provider-version No suitable provider version
no-targets No targets
no-value-for-ephemeral-variable No value for ephemeral variable
no-value-for-required-variable No value for required variable
no-value-for-variable No value for variable "*"
no-workspace-is-selected No workspace is selected
not-in-plan Not in the plan
not-in-state Not in the state
not-plan Not a plan
not-plan-of-estate Not the plan of an estate
not-refreshed Not refreshed
not-saved-plan Not a saved plan
not-supported The * "*" is not supported
nothing-to-import Nothing to import
nothing-to-invoke Nothing to invoke
nothing-to-override Nothing to override
nothing-to-query Nothing to query
nothing-to-replace Nothing to replace
object-from-newer-provider Object from a newer provider
objects-are-no-longer-managed Objects are no longer managed
only-part-of-configuration-is-planned Only a part of the configuration is planned
operations-were-in-flight Operations were in flight
options-do-not-go-together Options do not go together
output-exposes-sensitive-value Output exposes a sensitive value
output-not-found Output "*" not found
output-of-module-is-deprecated The output "*" of module.* is deprecated
overlapping-edits Overlapping edits
override-has-no-effect Override has no effect
override-of-undeclared-output Override of an undeclared output
passed-provider-is-not-declared Passed provider is not declared
plan-does-not-fit-configuration Plan does not fit the configuration
plan-failed-so-nothing-was-applied The plan failed, so nothing was applied
plan-is-incomplete Plan is incomplete
plan-was-not-approved The plan was not approved
plan-was-saved-by-another-program The plan was saved by another program
plan-was-saved-by-another-version-of-terrane The plan was saved by another version of Terrane
postcondition-failed A postcondition of the resource failed
postcondition-in-output Postcondition in an output
precondition-failed A precondition of the output failed
precondition-failed A precondition of the resource failed
provider-and-its-user-share-one-for-each Provider and its user share one for_each
provider-block-has-no-effect Provider block has no effect
provider-call-failed Could not * *
provider-cannot-do-this-yet The provider cannot do this yet
provider-cannot-move-objects-between-types Provider * cannot move objects between types
provider-configuration-missing Provider configuration missing
provider-could-not-stop Provider * could not stop
provider-crashed Provider * crashed
provider-did-not-start Provider * did not start
provider-does-not-answer Provider * does not answer
provider-does-not-support Provider * does not support *
provider-failed Provider * failed
provider-has-no-schema-to-give Provider * has no schema to give: *
provider-instance-missing Provider instance missing
provider-not-found Provider not found
provider-not-installed Provider not installed
provider-not-required Provider not required
provider-package-not-found Provider package not found
provider-required-twice Provider required twice
provider-sent-answer-that-cannot-be-read Provider * sent an answer that cannot be read
provider-type-mismatch Provider type mismatch
provider-with-for-each-needs-alias Provider with for_each needs an alias
providers-checksums-disagree The provider's checksums disagree
providers-package-does-not-match-lock-file The provider's package does not match the lock file
providers-package-has-no-executable The provider's package has no executable
providers-package-has-wrong-checksum The provider's package has the wrong checksum
providers-signature-is-not-valid The provider's signature is not valid
provisioner-error * provisioner error
provisioner-will-not-run Provisioner will not run
quoted-references-are-deprecated Quoted references are deprecated
quoted-type Quoted type
read-only-attribute Read-only attribute
recovered-results-of-unfinished-apply Recovered the results of an unfinished apply
refactoring-is-not-safe The refactoring is not safe
reference-would-cross-between-roots A reference would cross between the roots
registry-warns The registry warns about *
remote-state-not-found Remote state not found
removed-block-does-not-say-whether-to-destroy Removed block does not say whether to destroy
removed-object-is-still-declared Removed object is still declared
repeated-block-in-estate-file Repeated block in the estate file
request-failed Request failed
request-to-provider-does-not-fit-its-schema A request to provider * does not fit its schema
reserved-name-in-block Reserved name in * block
resource-instance-is-not-tainted Resource instance is not tainted
result-cannot-be-planned The result cannot be planned
results-of-unfinished-apply-were-not-recovered The results of an unfinished apply were not recovered
roots-state-is-not-known A root's state is not known
rounds-make-no-progress The rounds make no progress
saved-plan-is-damaged The saved plan is damaged
saved-plan-is-for-another-state The saved plan is for another state
saved-plan-is-for-other-providers The saved plan is for other providers
saved-plan-is-of-another-kind The saved plan is of another kind
saved-plan-is-stale Saved plan is stale
saved-plans-variable-cannot-change A saved plan's variable cannot change
secret-in-backends-configuration Secret in the backend's configuration
several-actions-to-invoke Several actions to invoke
several-objects-to-import Several objects to import
some-actions-were-not-invoked Some actions were not invoked
some-lists-found-nothing Some lists found nothing
some-objects-could-not-move Some objects could not move
some-objects-were-forgotten-not-destroyed Some objects were forgotten, not destroyed
some-roots-are-left-stale Some roots are left stale
splat-of-null Splat of null
state-and-state-out-have-no-effect -state and -state-out have no effect
state-is-saved-but-its-journal-cannot-be-removed The state is saved, but its journal cannot be removed
state-was-not-saved The state was not saved
state-was-saved-after-all The state was saved after all
stopped Stopped
stored-attributes-are-dropped Stored attributes are dropped
string-too-long String too long
test-assertion-failed Test assertion failed
test-that-was-killed-has-left-objects-behind A test that was killed has left objects behind
tests-variable-is-not-known A test's variable is not known
there-is-no-default-workspace There is no default workspace
these-options-do-not-go-together These options do not go together
these-options-do-not-go-with-transfer These options do not go with a transfer
these-roots-belong-to-another-estate These roots belong to another estate
this-attribute-has-no-effect This attribute has no effect
this-command-takes-no-lock This command takes no lock
this-key-selects-no-provider-instance This key selects no provider instance
too-few-arguments Too few arguments
too-few-blocks Too few * blocks
too-large-to-work Too large to work on
too-many-arguments Too many arguments
too-many-blocks Too many * blocks
too-many-errors Too many errors
too-many-instances Too many instances
too-many-module-calls Too many module calls
transfer-is-for-another-state The transfer is for another state
transfer-is-unfinished A transfer is unfinished
two-imports-to-one-address Two imports to one address
two-mirrors-given Two mirrors given
two-results-have-different-types The two results have different types
two-roots-have-one-state Two roots have one state
two-runs-with-one-name Two runs with one name
type-is-not-supported -type=* is not supported
unbalanced-directive Unbalanced directive
unclosed-bracket Unclosed bracket
unclosed-heredoc Unclosed heredoc
unclosed-string Unclosed string
undecided-check * is not decided by a plan
undeclared-name Undeclared *
undeclared-name Undeclared name
undeclared-output Undeclared output
unexpected-block Unexpected block
unexpected-failure Terrane failed unexpectedly
unexpected-provider-instance-key Unexpected provider instance key
unknown-attribute Unknown attribute
unknown-command Unknown command
unknown-flag Unknown flag
unknown-key Unknown key
unknown-option Unknown option "*"
unknown-resource-type Unknown resource type
unknown-shell Unknown shell
unknown-type Unknown type
unknown-type-of-action-or-list Unknown type of action or list
unknown-value-in-backends-configuration Unknown value in the backend's configuration
unknown-value-in-provisioner Unknown value in a provisioner
unknown-variable Unknown variable
unsuitable-value-for-argument Unsuitable value for argument
unsupported-archive Unsupported archive
unsupported-argument Unsupported argument
unsupported-attribute Unsupported attribute
unsupported-block-type Unsupported block type
unsupported-encoding Unsupported encoding
unsupported-feature Unsupported feature
unsupported-feature-of-actions Unsupported feature of actions
unsupported-in-blocks Unsupported in * blocks
unsupported-in-check-block Unsupported in a check block
unsupported-line-endings Unsupported line endings
unsupported-module-source Unsupported module source
unsupported-move Unsupported move
unsupported-operation Unsupported operation
unsupported-provider-meta Unsupported provider_meta
unsupported-provider-protocol Unsupported provider protocol
unsupported-provisioner Unsupported provisioner
unsupported-required-version Unsupported required_version
unsupported-value-for-raw Unsupported value for -raw
validation-failed Invalid value for *
value-for-undeclared-variable Value for undeclared variable
value-is-not-known-early-enough Value is not known early enough
value-must-be-constant Value must be constant
value-nested-too-deeply Value nested too deeply
value-of-is-not-known-yet The value of * is not known yet
value-still-unknown Value still unknown
values-for-undeclared-variables Values for undeclared variables
variable-declared-in-file-of-values Variable declared in a file of values
variable-is-deprecated The variable "*" is deprecated
variable-may-be-set-elsewhere The variable may be set elsewhere
variables-not-allowed Variables not allowed
version-in-provider-block-is-deprecated Version in a provider block is deprecated
winrm-is-not-supported WinRM is not supported
workspace-already-exists Workspace "*" already exists
workspace-doesnt-exist Workspace "*" doesn't exist
workspace-is-not-empty Workspace is not empty
workspace-is-now-default The workspace is now "default"
workspace-is-overridden The workspace is overridden
`;
