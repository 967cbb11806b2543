-- Readers and writers
-- Two readers and a writer share a file. Each asks the task Control
-- before it starts, and tells it when it stops.
-- The predicates and the properties are in readers_writers.query.
-- Try it: remove `and Active_Readers = 0`, and the writer can work while
-- somebody reads.
with Ada.Text_IO; use Ada.Text_IO;

procedure Readers_Writers is

   task Control is
      entry Start_Read;
      entry Stop_Read;
      entry Start_Write;
      entry Stop_Write;
   end Control;

   task type Reader;
   Reader_1, Reader_2 : Reader;

   task Writer;

   procedure Read_Work is
   begin
      Put_Line ("reading");
   end Read_Work;

   procedure Write_Work is
   begin
      Put_Line ("writing");
   end Write_Work;

   task body Control is
      Active_Readers : Integer range 0 .. 2 := 0;
      Writer_Present : Boolean := False;
   begin
      loop
         select
            when not Writer_Present =>
               accept Start_Read;
               Active_Readers := Active_Readers + 1;
         or
            accept Stop_Read;
            Active_Readers := Active_Readers - 1;
         or
            when not Writer_Present and Active_Readers = 0 =>
               accept Start_Write;
               Writer_Present := True;
         or
            accept Stop_Write;
            Writer_Present := False;
         end select;
      end loop;
   end Control;

   task body Reader is
   begin
      loop
         Control.Start_Read;
         Read_Work;
         Control.Stop_Read;
      end loop;
   end Reader;

   task body Writer is
   begin
      loop
         Control.Start_Write;
         Write_Work;
         Control.Stop_Write;
      end loop;
   end Writer;

begin
   null;
end Readers_Writers;
